import type { HintsResult } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { endpoint, firstScope, useCall, type Identity } from '../../api';
import { count } from '../../format';
import { Card, Choice, Field } from '../../parts/basics';
import { Await, Problem } from '../../parts/states';
import { Answer } from './answer';
import { curlOf, extraParams, requestOf, type Draft } from './draft';

const BUDGETS = [
  50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 8000, 16_000, 32_000,
];
const TAKE_NO_SQL = new Set(['files', 'query', 'http', 'mcp', 'module']);

export function Playground({ me }: { me: Identity }): VNode {
  return (
    <Await on={useCall('context.hints', {})}>
      {(offered) => <Bench me={me} offered={offered} />}
    </Await>
  );
}

function Bench({ me, offered }: { me: Identity; offered: HintsResult }): VNode {
  const [draft, setDraft] = useState<Draft>({
    hints: offered.default_hints.filter(
      (name) => name !== 'search' || offered.default_hints.length === 1,
    ),
    question: '',
    sql: '',
    source: '',
    scope: firstScope(me),
    skill: '',
    budget: 4000,
    format: 'text',
    extra: {},
  });
  // Everything else follows the form as it changes, but half-typed SQL must not run.
  const [typedSql, setTypedSql] = useState('');
  const [copied, setCopied] = useState('');
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });
  const request = requestOf(offered, draft);
  const answer = useCall(request.method, { ...request.params, explain: true }, { afterMs: 150 });
  const databases = offered.sources
    .filter(({ type }) => !TAKE_NO_SQL.has(type))
    .map(({ name }) => name);
  const curl = curlOf(request, endpoint, me.keyed);

  const run = (event: Event): void => {
    event.preventDefault();
    change({ sql: typedSql });
    answer.reload();
  };
  const toggle = (name: string): void =>
    change({
      hints: draft.hints.includes(name)
        ? draft.hints.filter((hint) => hint !== name)
        : [...draft.hints, name],
    });
  const copy = (): void => {
    setCopied(curl);
    // Browsers offer no clipboard on plain HTTP, so the command is shown too.
    navigator.clipboard?.writeText(curl).catch(() => {});
  };

  return (
    <div class="sided">
      <Card title="Request">
        <form
          class="stack"
          onSubmit={run}
          onKeyDown={(event) =>
            event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run(event)
          }
        >
          <Field
            label="Question"
            rows={2}
            placeholder="What does the agent want to know?"
            value={draft.question}
            onChange={(question) => change({ question })}
          />
          <div class="field" role="group" aria-label="Hints">
            <span>Hints</span>
            <div class="row">
              {offered.hints.map(({ name, description }) => (
                <button
                  key={name}
                  type="button"
                  class="chip"
                  title={description}
                  aria-pressed={draft.hints.includes(name)}
                  onClick={() => toggle(name)}
                >
                  {name}
                </button>
              ))}
            </div>
          </div>
          {offered.skills.length > 0 && (
            <Choice
              label="Skill"
              placeholder="None"
              options={offered.skills.map(({ name }) => name)}
              value={draft.skill}
              onChange={(skill) => change({ skill })}
            />
          )}
          {extraParams(offered, draft).map((name) => (
            <Field
              key={name}
              label={name}
              value={draft.extra[name] ?? ''}
              onChange={(value) => change({ extra: { ...draft.extra, [name]: value } })}
            />
          ))}
          {databases.length > 1 && (
            <Choice
              label="Database"
              placeholder="All"
              options={databases}
              value={draft.source}
              onChange={(source) => change({ source })}
            />
          )}
          {databases.length > 0 && (
            <Field
              label="SQL"
              rows={5}
              placeholder="Optional. Ctrl+Enter runs it."
              value={typedSql}
              onChange={setTypedSql}
            />
          )}
          <label class="field">
            <span>Budget: {count(draft.budget)} tokens</span>
            <input
              type="range"
              max={BUDGETS.length - 1}
              value={BUDGETS.indexOf(draft.budget)}
              aria-valuetext={`${draft.budget} tokens`}
              onInput={(event) => change({ budget: BUDGETS[Number(event.currentTarget.value)] })}
            />
          </label>
          <div class="pair">
            <Choice
              label="Format"
              options={['text', 'json']}
              value={draft.format}
              onChange={(format) => change({ format: format as Draft['format'] })}
            />
            <Field label="Scope" value={draft.scope} onChange={(scope) => change({ scope })} />
          </div>
          <div class="pair">
            <button class="primary">Run</button>
            <button type="button" onClick={copy}>
              Copy as curl
            </button>
          </div>
          {copied === curl && <pre role="status">{curl}</pre>}
        </form>
      </Card>
      <div class="stack" aria-busy={answer.loading}>
        {answer.error ? (
          <Problem onRetry={answer.reload}>{answer.error.message}</Problem>
        ) : (
          <Await on={answer}>{(result) => <Answer result={result} />}</Await>
        )}
      </div>
    </div>
  );
}
