import type { BranchSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { plural } from '../../format';
import { Badge } from '../../parts/basics';
import type { Place } from './place';

interface TreeProps {
  branches: BranchSummary[];
  chosen: Place;
  onChoose: (branch: BranchSummary) => void;
}

const CAUSES = {
  create: 'root',
  fork: 'forked',
  rollback: 'rolled back',
  resample: 'resampled',
  sync: 'synced',
};

const nameOf = (branch: BranchSummary['parent']): string =>
  branch ? `${branch.branch} ${branch.chain_id}` : '';

export function BranchTree({ branches, chosen, onChoose }: TreeProps): VNode {
  const children = new Map<string, BranchSummary[]>();
  for (const branch of branches) {
    const siblings = children.get(nameOf(branch.parent)) ?? [];
    children.set(nameOf(branch.parent), siblings);
    siblings.push(branch);
  }
  const isChosen = ({ chain_id, branch, current }: BranchSummary): boolean =>
    chain_id === chosen.chain_id &&
    (chosen.branch === undefined ? current : chosen.branch === branch);

  const level = (parent: string): VNode => (
    <ul class="tree">
      {children.get(parent)?.map((branch) => (
        <li key={nameOf(branch)}>
          <button aria-pressed={isChosen(branch)} onClick={() => onChoose(branch)}>
            <strong class="clipped">{branch.chain_id}</strong>
            <small>
              {CAUSES[branch.cause]}
              {branch.cause !== 'create' && ` at ${branch.shared}`},{' '}
              {plural(branch.length, 'object')}
              {!branch.current && ', kept for audit'}
            </small>
            <span class="row">
              {Object.entries(branch.statuses).map(([status, objects]) => (
                <Badge key={status} status={status}>{`${objects} ${status}`}</Badge>
              ))}
            </span>
          </button>
          {children.has(nameOf(branch)) && level(nameOf(branch))}
        </li>
      ))}
    </ul>
  );
  return <div class="picks">{level('')}</div>;
}
