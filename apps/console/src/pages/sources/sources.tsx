import type { HintsResult } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { firstScope, useCall, useLoad, type PageProps } from '../../api';
import { plural } from '../../format';
import { storedKnowledge, writtenKnowledge } from '../../knowledge';
import { Card, Choice, Field } from '../../parts/basics';
import { Await, Empty } from '../../parts/states';
import { go, hrefOf, setQuery, sourceHref, type Where } from '../../route';
import { Knowledge, Proposals } from './entry-lists';
import { History } from './history';
import { Tables } from './tables';
import { Unread } from './unread';

const TABS = { tables: Tables, knowledge: Knowledge, proposals: Proposals, history: History };
type TabName = keyof typeof TABS;
type Offered = HintsResult['sources'][number];

const INDEXING_POLL_MS = 2000;
const KNOWLEDGE_POLL_MS = 10_000;

/** A new proposal must not slide under a pointer that is about to accept another. */
const isReviewing = (): boolean =>
  document.querySelector('.entries:hover, .entries:focus-within') !== null;

export function Sources(props: PageProps): VNode {
  const offered = useCall('context.hints', {});
  return (
    <div class="stack">
      <div class="title">
        <h1>Sources and knowledge</h1>
        <span class="muted">What agents see, and what the team has taught them.</span>
      </div>
      <Await on={offered}>{({ sources }) => <Chosen {...props} sources={sources} />}</Await>
    </div>
  );
}

function Chosen({ me, route, sources }: PageProps & { sources: Offered[] }): VNode {
  const usual = sources.find(({ role }) => role === 'database') ?? sources[0];
  const [name = usual?.name] = route.path;
  if (name === undefined) {
    return (
      <Card title="Sources">
        <Empty title="No sources">
          Add one to hintgate.yaml, or use a key that is granted one.
        </Empty>
      </Card>
    );
  }
  const source = sources.find((one) => one.name === name);
  const where = { source: name, scope_id: route.query.scope?.trim() || firstScope(me) };
  const picker = (
    <Choice
      label="Source"
      options={sources.map((one) => one.name)}
      value={name}
      onChange={(next) =>
        go({ page: 'sources', path: [next], query: { scope: route.query.scope } })
      }
    />
  );
  if (source && source.role !== 'database') {
    return (
      <>
        <div class="source-bar">{picker}</div>
        <OtherSource key={name} source={source} where={where} />
      </>
    );
  }
  return <Database key={name} {...{ me, route, where, picker }} />;
}

function OtherSource({ source, where }: { source: Offered; where: Where }): VNode {
  const isFeed = source.role === 'feed';
  const view = useCall('sources.get', isFeed ? where : null, { everyMs: INDEXING_POLL_MS });
  const hint = isFeed ? 'search' : source.name;
  return (
    <>
      <Card title={source.name} aside={<span class="muted">{source.type}</span>}>
        <p>{source.description}</p>
        <p class="muted">
          {view.data &&
            `${plural(view.data.documents ?? 0, source.type === 'files' ? 'file' : 'item')} found${view.data.indexing ? ', and still being read' : ''}. `}
          Agents reach it through the hint {hint}. Try it in the{' '}
          <a href={hrefOf({ page: 'playground', query: { hints: hint } })}>playground</a>.
        </p>
      </Card>
      {isFeed && <Await on={view}>{(found) => <Unread source={found} />}</Await>}
    </>
  );
}

function Database({
  me,
  route,
  where,
  picker,
}: PageProps & { where: Where; picker: VNode }): VNode {
  const [revision, setRevision] = useState(0);
  const onChange = (): void => setRevision((last) => last + 1);
  // A scope is asked for only once its name has been typed.
  const options = { revision, afterMs: 100 };
  const view = useCall('sources.get', where, options);
  const stored = useLoad(where, () => storedKnowledge(where, me), {
    ...options,
    everyMs: KNOWLEDGE_POLL_MS,
    isPaused: isReviewing,
  });
  useEffect(() => {
    const timer = view.data?.indexing ? setTimeout(view.reload, INDEXING_POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [view.data]);

  const [, asked = ''] = route.path;
  const tab = Object.hasOwn(TABS, asked) ? (asked as TabName) : 'tables';
  const Tab = TABS[tab];
  const proposals = stored.data?.filter(({ status }) => status === 'proposed').length;
  return (
    <>
      <div class="source-bar">
        {picker}
        <Field
          label="Scope"
          placeholder={firstScope(me)}
          value={route.query.scope ?? ''}
          onChange={(scope) => setQuery({ scope })}
        />
        <nav class="tabs" aria-label="Parts of the source">
          {Object.keys(TABS).map((name) => (
            <a
              key={name}
              href={sourceHref(where, name)}
              aria-current={name === tab ? 'page' : undefined}
            >
              {name.replace(/^./, (first) => first.toUpperCase())}{' '}
              {name === 'proposals' && Boolean(proposals) && (
                <span class="badge warn">{proposals}</span>
              )}
            </a>
          ))}
        </nav>
      </div>
      <Await on={view}>
        {(source) =>
          !view.error && (
            <Await on={stored}>
              {(entries) => (
                <Tab
                  {...{ me, route, where, source, revision, onChange }}
                  isBehind={stored.loading}
                  known={[...entries, ...writtenKnowledge(source)]}
                />
              )}
            </Await>
          )
        }
      </Await>
    </>
  );
}
