import type { BranchSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { count, plural } from '../../format';
import { hrefOf } from '../../route';
import { relativeTarget, type Place } from './place';
import { When } from './when';

/** Deeper forks are indented no further. Each still names its parent. */
const DEEPEST = 4;

const CAUSES = {
  create: 'The original',
  fork: 'As it was forked',
  rollback: 'Rolled back',
  resample: 'Resampled',
  sync: 'Changed by its agent',
};

interface Member {
  /** In the order of their numbers, and so with the current one last. */
  branches: BranchSummary[];
  depth: number;
}

/** A branch's own count. Where a filter's effect was not counted, its parent's is not passed off as that. */
export function sizeOf({ length, filtered, left_out }: BranchSummary): string {
  if (filtered && left_out === undefined) return `up to ${plural(length, 'object')}`;
  return plural(length - (left_out ?? 0), 'object');
}

/** Each chain of the family, straight after the chain that it was forked from. */
function membersOf(all: BranchSummary[]): Member[] {
  const chains = new Map<string, BranchSummary[]>();
  const forks = new Map<string | undefined, BranchSummary[][]>();
  for (const branch of all) {
    const { chain_id, parent } = branch;
    if (!chains.has(chain_id)) {
      chains.set(chain_id, []);
      if (!forks.has(parent?.chain_id)) forks.set(parent?.chain_id, []);
      forks.get(parent?.chain_id)!.push(chains.get(chain_id)!);
    }
    chains.get(chain_id)!.push(branch);
  }
  const below = (name: string | undefined, depth: number): Member[] =>
    (forks.get(name) ?? []).flatMap((branches) => [
      { branches, depth },
      ...below(branches[0]!.chain_id, depth + 1),
    ]);
  return below(undefined, 0);
}

export function originOf({ cause, filtered, parent }: BranchSummary): string | undefined {
  if (cause !== 'fork') return undefined;
  return `${filtered ? 'filtered fork' : 'fork'} of ${parent?.chain_id ?? 'a deleted chain'}`;
}

function KeptBranches({ place, kept }: { place: Place; kept: BranchSummary[] }): VNode {
  const { chain_id } = kept[0]!;
  const chosen = chain_id === place.address.chain_id ? place.branch : undefined;
  return (
    <details open={chosen !== undefined || undefined}>
      <summary>
        {kept.length === 1 ? '1 earlier branch' : `${count(kept.length)} earlier branches`}
      </summary>
      {kept.toReversed().map((each) => (
        <a
          key={each.branch}
          href={hrefOf(relativeTarget(place, chain_id, { branch: each.branch }))}
          aria-current={each.branch === chosen}
        >
          <span class="clipped">
            {each.branch}. {CAUSES[each.cause]}
            {each.branch > 0 && !each.filtered && ` after object ${count(each.shared)}`}
          </span>
          <small>
            <When time={each.created_at} /> · {sizeOf(each)}
          </small>
        </a>
      ))}
    </details>
  );
}

/** Only forks are nested. A chain's own earlier branches are one folded list, however many there are. */
export function BranchTree({
  place,
  branches: all,
}: {
  place: Place;
  branches: BranchSummary[];
}): VNode {
  return (
    <ul class="chain-links family">
      {membersOf(all).map(({ branches, depth }) => {
        const current = branches.at(-1)!;
        const { chain_id } = current;
        const origin = originOf(branches[0]!);
        return (
          <li key={chain_id} aria-level={depth + 1} style={{ '--depth': Math.min(depth, DEEPEST) }}>
            <a
              href={hrefOf(relativeTarget(place, chain_id))}
              aria-current={chain_id === place.address.chain_id && place.branch === undefined}
            >
              <strong class="clipped">{chain_id}</strong>
              <small class="clipped" title={origin}>
                {sizeOf(current)}
                {origin && ` · ${origin}`}
              </small>
            </a>
            {branches.length > 1 && <KeptBranches place={place} kept={branches.slice(0, -1)} />}
          </li>
        );
      })}
    </ul>
  );
}
