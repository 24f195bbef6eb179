import type { BranchSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { hrefOf } from '../../route';
import { originOf, sizeOf, statusesOf } from './branch-words';
import { KeptBranches } from './kept-branches';
import { relativeTarget, type Place } from './place';
import type { Followed } from './use-followed';

/** Deeper forks are indented no further. Each still names its parent. */
const DEEPEST = 4;

interface Member {
  /** In the order of their numbers, and so with the current one last. */
  branches: BranchSummary[];
  depth: number;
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

/** Only forks are nested. A chain's own earlier branches are one folded list, however many there are. */
export function BranchTree({ place, chain }: { place: Place; chain: Followed }): VNode {
  return (
    <ul class="chain-links family">
      {membersOf(chain.branches).map(({ branches, depth }) => {
        const current = branches.at(-1)!;
        const { chain_id } = current;
        const origin = originOf(branches[0]!);
        const statuses = statusesOf(branches);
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
              {statuses && (
                <small>
                  {branches.length > 1 ? 'Its branches added' : 'It added'} {statuses}
                </small>
              )}
            </a>
            {branches.length > 1 && (
              <KeptBranches place={place} version={chain.version} kept={branches.slice(0, -1)} />
            )}
          </li>
        );
      })}
    </ul>
  );
}
