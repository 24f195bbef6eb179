import type { BranchSummary } from '@hintgate/protocol';
import { plural } from '../../format';

/** A branch's own count. Where a filter's effect was not counted, its parent's is not passed off as that. */
export function sizeOf({ length, filtered, left_out }: BranchSummary): string {
  if (filtered && left_out === undefined) return `up to ${plural(length, 'object')}`;
  return plural(length - (left_out ?? 0), 'object');
}

export function originOf({ cause, filtered, parent }: BranchSummary): string | undefined {
  if (cause !== 'fork') return undefined;
  return `${filtered ? 'filtered fork' : 'fork'} of ${parent?.chain_id ?? 'a deleted chain'}`;
}
