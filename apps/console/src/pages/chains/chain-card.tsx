import { GatewayError } from '@hintgate/client/client';
import type { VNode } from 'preact';
import type { Identity } from '../../api';
import { Card } from '../../parts/basics';
import { Empty, Problem } from '../../parts/states';
import { hrefOf } from '../../route';
import { originOf, sizeOf } from './branch-tree';
import { Conversation } from './conversation';
import { ModelViews } from './model-views';
import { hrefWith, relativeTarget, type Place } from './place';
import { READ_ONLY, rightsOf } from './rights';
import type { Followed } from './use-followed';
import { When } from './when';

interface CardProps {
  me: Identity;
  place: Place;
  chain: Followed;
}

function Missing({ place }: { place: Place }): VNode {
  const { scope_id } = place.address;
  return (
    <Empty title="This chain is not here">
      It was deleted, or scope “{scope_id}” never had it.{' '}
      <a href={hrefOf({ page: 'chains', path: [scope_id] })}>See the scope’s chains.</a>
    </Empty>
  );
}

function OpenChain({ me, place, chain, version }: CardProps & { version: string }): VNode {
  const { address, query } = place;
  const own = chain.branches.filter(({ chain_id }) => chain_id === address.chain_id);
  const [first] = own;
  const shown = own[place.branch ?? own.length - 1];
  const isKept = place.branch !== undefined && !shown?.current;
  const rights = rightsOf(me, address.scope_id, isKept);
  const isModels = query.view === 'models' && !isKept;
  const origin = first && originOf(first);
  return (
    <>
      <p class="muted facts">
        {shown && <span>{sizeOf(shown)}</span>}
        {first && (
          <span>
            started <When time={first.created_at} />
          </span>
        )}
        {origin && (
          <span>
            {first.parent ? (
              <a href={hrefOf(relativeTarget(place, first.parent.chain_id))}>{origin}</a>
            ) : (
              origin
            )}
          </span>
        )}
        <span>
          <a href={hrefOf({ page: 'requests', query: { text: address.chain_id } })}>
            its recent requests
          </a>
        </span>
      </p>
      {isKept ? (
        <p class="note">
          This is branch {place.branch}, which the chain has left. Models do not see it.{' '}
          <a href={hrefOf(relativeTarget(place, address.chain_id))}>Go to the current branch.</a>
        </p>
      ) : (
        <nav class="views" aria-label="Views of the chain">
          <a href={hrefWith(place, { view: undefined })} aria-current={!isModels}>
            Conversation
          </a>
          <a href={hrefWith(place, { view: 'models' })} aria-current={isModels}>
            What models get
          </a>
        </nav>
      )}
      {!rights.mayWrite && !isModels && <p class="note">{READ_ONLY}</p>}
      {isModels ? (
        <ModelViews place={place} version={version} />
      ) : (
        <Conversation
          key={`${place.branch} ${query.at}`}
          place={place}
          version={version}
          rights={rights}
          onChange={chain.refresh}
        />
      )}
    </>
  );
}

export function ChainCard(props: CardProps): VNode {
  const { place, chain } = props;
  const { version, error } = chain;
  const isMissing = error instanceof GatewayError && error.reason === 'chain_not_found';
  return (
    <Card title={place.address.chain_id}>
      {isMissing && <Missing place={place} />}
      {error && !isMissing && <Problem onRetry={chain.refresh}>{error.message}</Problem>}
      {version && <OpenChain {...props} version={version} />}
    </Card>
  );
}
