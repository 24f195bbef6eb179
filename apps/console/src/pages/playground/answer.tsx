import type { ContextResult, Explanation, HintReport } from '@hintgate/protocol';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, duration, plural } from '../../format';
import { Badge, Card, Meter, ReplyText, Table } from '../../parts/basics';
import { Timeline } from '../../parts/timeline';
import { tableHref } from '../../route';

const TABLES_SHOWN = 8;

function cutText({ omitted, shortened, message }: Omit<HintReport, 'status'>): string {
  const cuts = [
    omitted && `${count(omitted)} omitted`,
    shortened && `${count(shortened)} shortened`,
    message,
  ];
  return cuts.filter(Boolean).join(', ') || 'nothing';
}

function Cuts({
  result,
  plan: { rows, tokens },
}: {
  result: ContextResult;
  plan: Explanation;
}): VNode {
  const reports = Object.entries(result.hints);
  if (rows) {
    const unfetched = rows.more
      ? [`those past the first ${count(rows.fetched)} were not fetched`]
      : [];
    const message = [...unfetched, ...(result.notes ?? [])].join(' ');
    reports.unshift(['rows', { status: 'ok', ...rows, message }]);
  }
  return (
    <Card title="What was cut">
      <Table
        head={['Part', 'Status', 'Tokens', 'Cut']}
        rows={reports.map(([name, report]) => [
          <strong key="name">{name}</strong>,
          <Badge key="status" status={report.status} />,
          tokens.by_hint[name] === undefined ? '–' : count(tokens.by_hint[name]),
          cutText(report),
        ])}
      />
    </Card>
  );
}

function Reasons({
  tables,
  scope,
  areCut,
}: {
  tables: NonNullable<Explanation['tables']>;
  scope: string;
  areCut: boolean;
}): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const hasSeveralSources = tables.some(({ source }) => source !== tables[0]?.source);
  const more = !showsAll && tables.length > TABLES_SHOWN && (
    <button onClick={() => setShowsAll(true)}>
      Show {count(tables.length - TABLES_SHOWN)} more
    </button>
  );
  return (
    <Card
      title="Why these tables"
      aside={
        <>
          {areCut && <span class="muted">Not all of them fit in the budget.</span>}
          {more}
        </>
      }
    >
      <ol class="reasons">
        {tables
          .slice(0, showsAll ? undefined : TABLES_SHOWN)
          .map(({ source, table, score, why }) => (
            <li key={`${source} ${table}`}>
              <span>
                <a href={tableHref({ source, scope_id: scope }, table)}>{table}</a>
                {hasSeveralSources && <small> in {source}</small>}
              </span>
              <Meter share={score} />
              <span>{why.join('; ')}</span>
            </li>
          ))}
      </ol>
    </Card>
  );
}

export function Answer({
  result: { plan: explained, ...result },
  scope,
  teach,
}: {
  result: ContextResult;
  scope: string;
  teach?: ComponentChildren;
}): VNode {
  const plan = explained as Explanation;
  const { tokens, tables = [], steps, duration_ms } = plan;
  const ofBudget = `${count(tokens.used)} of ${count(tokens.budget)}`;
  const usage = (
    <>
      <span class="muted">
        {tokens.reply === tokens.used
          ? `${ofBudget} tokens`
          : `${plural(tokens.reply, 'token')} in all; context ${ofBudget}`}
      </span>
      <Meter share={tokens.used / tokens.budget} />
    </>
  );
  const bars = steps.map((step) => ({
    ...step,
    name: step.id,
    note: step.cached ? 'cached' : step.runs_on === 'worker' ? 'worker' : undefined,
  }));
  return (
    <>
      <Card title="What the model gets" aside={usage}>
        <ReplyText text={result.prompt ?? result.text ?? JSON.stringify(result, null, 2)} />
      </Card>
      {teach}
      {tables.length > 0 && (
        <Reasons tables={tables} scope={scope} areCut={Boolean(result.hints.schema?.omitted)} />
      )}
      <div class="columns">
        <Cuts result={result} plan={plan} />
        <Card title="Plan" aside={<span class="muted">{duration(duration_ms)}</span>}>
          <Timeline bars={[...bars, { name: 'pack', ...plan.packing }]} totalMs={duration_ms} />
        </Card>
      </div>
    </>
  );
}
