import type { SourceView } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { count } from '../../format';
import { Badge, Card } from '../../parts/basics';

export function Unread({ source: { unread, unread_total } }: { source: SourceView }): VNode | null {
  if (unread.length === 0) return null;
  const listed = unread.length < unread_total ? `the first ${count(unread.length)} of ` : '';
  return (
    <Card
      title="Files that were not read"
      aside={
        <span class="muted">
          {listed}
          {count(unread_total)}
        </span>
      }
    >
      <ul class="entries">
        {unread.map(({ name, why, partly }) => (
          <li key={name}>
            <span class="row">
              <strong>{name}</strong>
              {partly && <Badge status="partial">read in part</Badge>}
            </span>
            <span class="muted">{why}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
