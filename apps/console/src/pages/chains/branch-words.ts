import type { BranchSummary } from '@hintgate/protocol';
import { count, plural } from '../../format';

/** A branch's own count. Where a filter's effect was not counted, its parent's is not passed off as that. */
export function sizeOf({ length, filtered, left_out }: BranchSummary): string {
  if (filtered && left_out === undefined) return `up to ${plural(length, 'object')}`;
  return plural(length - (left_out ?? 0), 'object');
}

export function originOf({ cause, filtered, parent }: BranchSummary): string | undefined {
  if (cause !== 'fork') return undefined;
  return `${filtered ? 'filtered fork' : 'fork'} of ${parent?.chain_id ?? 'a deleted chain'}`;
}

/** The statuses of the objects that these branches added, as in "2 active, 1 hidden". */
export function statusesOf(branches: BranchSummary[]): string {
  const totals = new Map<string, number>();
  for (const [status, objects] of branches.flatMap(({ statuses }) => Object.entries(statuses)))
    totals.set(status, (totals.get(status) ?? 0) + objects);
  return [...totals]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([status, objects]) => `${count(objects)} ${status}`)
    .join(', ');
}
