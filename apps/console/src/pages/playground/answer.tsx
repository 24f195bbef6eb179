import type { ContextResult, Explanation, HintReport } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { count, duration } from '../../format';
import { Badge, Card, Meter, ReplyText, Table } from '../../parts/basics';
import { Timeline } from '../../parts/timeline';

const TABLES_SHOWN = 12;

function cutText({ omitted, shortened, message }: HintReport): string {
  const cuts = [omitted && `${omitted} omitted`, shortened && `${shortened} shortened`, message];
  return cuts.filter(Boolean).join(', ') || 'nothing';
}

export function Answer({ result }: { result: ContextResult }): VNode {
  const { plan, hints, prompt, text, ...json } = result;
  const { tokens, tables = [], steps, duration_ms } = plan as Explanation;
  const usage = (
    <>
      <span class="muted">
        {count(tokens.used)} of {count(tokens.budget)} tokens
      </span>
      <Meter share={tokens.used / tokens.budget} />
    </>
  );
  const bars = steps.map((step) => ({
    ...step,
    name: step.id,
    note: [step.cached && 'cached', step.runs_on === 'worker' && !step.cached && 'worker']
      .filter(Boolean)
      .join(''),
  }));
  return (
    <>
      <Card title="What the model gets" aside={usage}>
        <ReplyText text={prompt ?? text ?? JSON.stringify(json, null, 2)} />
      </Card>
      <div class="columns">
        <div class="stack">
          {tables.length > 0 && (
            <Card
              title="Why these tables"
              aside={
                tables.length > TABLES_SHOWN && <span class="muted">the first {TABLES_SHOWN}</span>
              }
            >
              <Table
                head={['Table', 'Score', 'Why']}
                rows={tables
                  .slice(0, TABLES_SHOWN)
                  .map(({ table, score, why }) => [
                    <strong key="name">{table}</strong>,
                    <Meter key="score" share={score} />,
                    why.join('; '),
                  ])}
              />
            </Card>
          )}
          {Object.keys(hints).length > 0 && (
            <Card title="What was cut">
              <Table
                head={['Hint', 'Status', 'Tokens', 'Cut']}
                rows={Object.entries(hints).map(([name, report]) => [
                  <strong key="name">{name}</strong>,
                  <Badge key="status" status={report.status} />,
                  count(tokens.by_hint[name] ?? 0),
                  cutText(report),
                ])}
              />
            </Card>
          )}
        </div>
        <div class="stack">
          <Card title="Plan" aside={<span class="muted">{duration(duration_ms)}</span>}>
            <Timeline bars={bars} totalMs={duration_ms} />
          </Card>
        </div>
      </div>
    </>
  );
}
