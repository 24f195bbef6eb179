import type { BranchSummary, InspectedObject } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCall } from '../../api';
import { count } from '../../format';
import { hrefOf } from '../../route';
import { sizeOf, statusesOf } from './branch-words';
import { contentText } from './object-text';
import { relativeTarget, type Place } from './place';
import { When } from './when';

/** Each row asks for its own last object, so only this many are shown at a time. */
const PAGE = 10;
const PREVIEW_CHARS = 200;

const CAUSES = {
  create: 'The original',
  fork: 'As it was forked',
  rollback: 'Rolled back',
  resample: 'Resampled',
  sync: 'Changed by its agent',
};

interface Viewer {
  place: Place;
  version: string | undefined;
}

/** What is hidden is read only in the conversation, where it is marked as that. */
function endOf(last: InspectedObject): string | undefined {
  if (last.status === 'deleted') return 'a deleted object';
  if (last.status === 'hidden' || last.step?.status === 'hidden') return 'a hidden step';
  return contentText(last) || last.tool_calls?.[0]?.name;
}

function KeptBranch({ place, version, kept }: Viewer & { kept: BranchSummary }): VNode {
  const { chain_id, branch, cause, shared, filtered, created_at } = kept;
  const params = { ...place.address, chain_id, branch, limit: 1 };
  const { data, error } = useCall('chain.inspect', params, { revision: version });
  const last = error ? undefined : data?.objects[0];
  const end = last && endOf(last);
  const statuses = statusesOf([kept]);
  return (
    <a
      href={hrefOf(relativeTarget(place, chain_id, { branch }))}
      aria-current={chain_id === place.address.chain_id && branch === place.branch}
    >
      <span class="clipped">
        {branch}. {CAUSES[cause]}
        {branch > 0 && !filtered && ` after object ${count(shared)}`}
      </span>
      <small class="clipped">{end && `Ends: ${end.slice(0, PREVIEW_CHARS)}`}</small>
      <small>
        <When time={created_at} /> · {sizeOf(kept)}
      </small>
      {statuses && <small>It added {statuses}</small>}
    </a>
  );
}

/** The branches that one chain has left, folded into one line until they are asked for. */
export function KeptBranches({ kept, ...viewer }: Viewer & { kept: BranchSummary[] }): VNode {
  const { address, branch } = viewer.place;
  const [isOpen, setOpen] = useState(
    kept[0]!.chain_id === address.chain_id && branch !== undefined,
  );
  const [shown, show] = useState(PAGE);
  const listed = kept
    .toReversed()
    .filter(
      (each, at) => at < shown || (each.chain_id === address.chain_id && each.branch === branch),
    );
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {kept.length === 1 ? '1 earlier branch' : `${count(kept.length)} earlier branches`}
      </summary>
      {isOpen && listed.map((each) => <KeptBranch key={each.branch} kept={each} {...viewer} />)}
      {isOpen && listed.length < kept.length && (
        <button class="quiet" onClick={() => show(shown + PAGE)}>
          Older branches
        </button>
      )}
    </details>
  );
}
