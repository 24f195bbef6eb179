import type { ResultOf } from '@hintgate/protocol';
import { subjectOf } from '@hintgate/protocol/knowledge-entries';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call, useAction, useCall } from '../../api';
import { count, plural } from '../../format';
import { acceptedAbout, mayReview, mayWrite } from '../../knowledge';
import { Badge, Card, Field } from '../../parts/basics';
import { Confirm } from '../../parts/confirm';
import { Findable } from '../../parts/findable';
import { Await, Empty, Problem } from '../../parts/states';
import { hrefOf } from '../../route';
import type { Shown } from './shown';

type Past = ResultOf<'history.list'>['entries'][number];

/** As many as the method gives. */
const LISTED = 5000;

export function History(shown: Shown): VNode {
  const { where, route, revision } = shown;
  const list = useCall('history.list', { ...where, limit: LISTED }, { revision, afterMs: 100 });
  const { entries = [], total = 0 } = list.data ?? {};
  const note = `${entries.length < total ? `The newest ${count(entries.length)} of ` : ''}${count(total)} in the scope ${where.scope_id}`;
  return (
    <Card title="History" aside={list.data && <span class="muted">{note}</span>}>
      <Await on={list}>
        {() =>
          entries.length === 0 ? (
            <Empty title="No queries in this scope">
              Each statement that an agent runs is kept here, and shown to those that ask something
              like it.
            </Empty>
          ) : (
            <Findable
              route={route}
              items={entries}
              textOf={({ question = '', query }) => `${question}\n${query}`}
            >
              {(past) => <PastQuery key={past.id} shown={shown} past={past} />}
            </Findable>
          )
        }
      </Await>
    </Card>
  );
}

function PastQuery({
  shown: { me, where, known, onChange },
  past,
}: {
  shown: Shown;
  past: Past;
}): VNode {
  /** The question as it is being confirmed. A statement may have run with another's, or with none. */
  const [question, setQuestion] = useState<string>();
  const action = useAction();
  const standing = known.filter(
    ({ entry }) => entry.kind === 'query' && entry.sql === past.query.trim(),
  );
  const verified = standing.find(({ status }) => status !== 'proposed');
  const isVerified = verified !== undefined;
  const [answered] = (verified ? [verified] : standing).map(({ entry }) => subjectOf(entry));
  const verify = (event: Event): void => {
    event.preventDefault();
    action.run(async () => {
      if (!question?.trim()) throw new Error('Give the question that this query answers.');
      const rival = acceptedAbout({ kind: 'query', question: question.trim(), sql: '' }, known);
      if (rival && mayReview(me))
        throw new Error(
          'Another query is verified for this question. Reword it, or edit that one under Knowledge.',
        );
      await call('history.verify', { ...where, id: past.id, question });
      setQuestion(undefined);
      onChange();
    });
  };
  const forget = (): void =>
    action.run(() => call('history.delete', { ...where, ids: [past.id] }).then(onChange));
  const trial = {
    source: where.source,
    scope: where.scope_id,
    question: past.question,
    sql: past.query,
  };
  return (
    <li>
      <div class="row">
        {past.question ? <strong>{past.question}</strong> : <span class="muted">No question</span>}
        {answered && (
          <Badge status={isVerified ? 'accepted' : 'proposed'}>
            {isVerified ? 'verified' : 'proposed'}
          </Badge>
        )}
        {answered && answered !== past.question?.trim() && <span>for “{answered}”</span>}
        <small>
          ran {plural(past.count, 'time')}, last {new Date(past.at).toLocaleString('en-GB')}
        </small>
        <span class="row last">
          <a href={hrefOf({ page: 'playground', query: trial })}>
            <small>Try it</small>
          </a>
          {mayWrite(me) && !isVerified && question === undefined && (
            <button class="small" onClick={() => setQuestion(past.question ?? '')}>
              Verify
            </button>
          )}
          {mayWrite(me) && <Confirm label="Delete" onConfirm={forget} />}
        </span>
      </div>
      <pre>{past.query}</pre>
      {question !== undefined && (
        <form class="inline editor" onSubmit={verify}>
          <Field label="The question that it answers" value={question} onChange={setQuestion} />
          <button class="primary" disabled={action.busy}>
            {mayReview(me) ? 'Save as verified' : 'Propose as verified'}
          </button>
          <button type="button" onClick={() => setQuestion(undefined)}>
            Cancel
          </button>
        </form>
      )}
      {action.error && <Problem>{action.error.message}</Problem>}
    </li>
  );
}
