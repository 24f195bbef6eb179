import type { BranchSummary, JsonObject } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useCall } from '../../api';
import { hrefOf } from '../../route';
import { originOf, sizeOf } from './branch-words';
import { relativeTarget, type Place } from './place';
import { When } from './when';

/** Imports keep the title that a conversation had in its own program. */
export const titleIn = ({ title }: JsonObject): string | undefined =>
  typeof title === 'string' ? title : undefined;

export const isMadeByDoor = ({ made_by }: JsonObject): boolean => made_by === 'model_door';

interface FactsProps {
  place: Place;
  /** The chain's first branch, and the one that is open. */
  first: BranchSummary;
  shown: BranchSummary | undefined;
}

/** The line under a chain's name. */
export function ChainFacts({ place, first, shown }: FactsProps): VNode {
  const { address } = place;
  const { metadata = {} } = useCall('chain.inspect', { ...address, limit: 1 }).data ?? {};
  const origin = originOf(first);
  const parent = first.parent && hrefOf(relativeTarget(place, first.parent.chain_id));
  const requests = hrefOf({ page: 'requests', query: { text: address.chain_id } });
  const facts = [
    titleIn(metadata),
    shown && sizeOf(shown),
    <>
      started <When time={first.created_at} />
      {isMadeByDoor(metadata) && ' by a call through the model door'}
    </>,
    origin && parent ? <a href={parent}>{origin}</a> : origin,
    <a href={requests}>its recent requests</a>,
  ];
  return (
    <p class="muted facts">
      {facts.filter(Boolean).map((fact, at) => (
        <span key={at}>{fact}</span>
      ))}
    </p>
  );
}
