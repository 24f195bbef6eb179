import type { ContextResult, HintsResult } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { firstScope, useCall, type Loaded, type PageProps } from '../../api';
import { mayWrite } from '../../knowledge';
import { Card } from '../../parts/basics';
import { Await, Problem } from '../../parts/states';
import { setQuery } from '../../route';
import { Answer } from './answer';
import { draftOf, requestOf, type Request } from './draft';
import { RequestForm } from './request-form';
import { Teach } from './teach';

export function Playground(props: PageProps): VNode {
  return (
    <Await on={useCall('context.hints', {})}>
      {(offered) => <Bench {...props} offered={offered} />}
    </Await>
  );
}

/** One press of Run, which stands only until the form changes. */
interface Run {
  request: Request;
  number: number;
}

function Bench({ me, route, offered }: PageProps & { offered: HintsResult }): VNode {
  const draft = draftOf(route.query, offered, firstScope(me));
  const request = requestOf(draft);
  const asText = JSON.stringify(request);
  const [lastRun, setRun] = useState<Run>();
  const run = JSON.stringify(lastRun?.request) === asText ? lastRun : undefined;
  useEffect(
    () => setRun((last) => (JSON.stringify(last?.request) === asText ? last : undefined)),
    [asText],
  );
  // Context follows the form as it changes. SQL runs once for each press of Run, and at no other time.
  const preview = useCall(
    'mcp.context',
    run ? null : { ...requestOf({ ...draft, sql: '' }).params, explain: true },
    { afterMs: 150 },
  );
  const hasSql = request.method === 'sql.query';
  const onRun = (): void =>
    hasSql ? setRun({ request, number: (lastRun?.number ?? 0) + 1 }) : preview.reload();
  const databases = offered.sources
    .filter(({ role }) => role === 'database')
    .map(({ name }) => name);

  const question = draft.question.trim();
  const teach = question && mayWrite(me) && databases.length > 0 && (
    <Teach
      key={question}
      me={me}
      question={question}
      scope={draft.scope}
      databases={draft.source ? [draft.source] : databases}
      answer={preview.loading ? undefined : preview.data}
      onTaught={preview.reload}
    />
  );
  return (
    <div class="sided">
      <Card title="Request">
        <RequestForm {...{ me, route, offered, databases, draft, onRun }} />
      </Card>
      {run ? (
        <Ran key={run.number} request={run.request} scope={draft.scope} />
      ) : (
        <div class="stack">
          {hasSql && (
            <p class="note row spread" role="status">
              The statement runs only when you press Run. This is the context without it.
              <button onClick={() => setQuery({ sql: undefined, history: undefined })}>
                Clear it
              </button>
            </p>
          )}
          <Outcome of={preview} scope={draft.scope} teach={teach} />
        </div>
      )}
    </div>
  );
}

function Ran({ request, scope }: { request: Request; scope: string }): VNode {
  return <Outcome of={useCall('sql.query', { ...request.params, explain: true })} scope={scope} />;
}

function Outcome({
  of: answer,
  ...rest
}: {
  of: Loaded<ContextResult>;
  scope: string;
  teach?: VNode | false | '';
}): VNode {
  return (
    <div class="stack" aria-busy={answer.loading}>
      {answer.error ? (
        <Problem>{answer.error.message}</Problem>
      ) : (
        <Await on={answer}>{(result) => <Answer result={result} {...rest} />}</Await>
      )}
    </div>
  );
}
