import { GatewayError } from '@hintgate/client/client';
import type { VNode } from 'preact';
import type { Identity } from '../../api';
import { Card } from '../../parts/basics';
import { Empty, Problem } from '../../parts/states';
import { hrefOf } from '../../route';
import { ChainFacts } from './chain-facts';
import { Conversation } from './conversation';
import { ModelViews } from './model-views';
import { hrefWith, relativeTarget, type Place } from './place';
import { READ_ONLY, rightsOf } from './rights';
import type { Followed } from './use-followed';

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

  return (
    <>
      {first && <ChainFacts place={place} first={first} shown={shown} />}
      {isKept ? (
        <p class="note">
          {shown &&
            `This is branch ${shown.branch}, which the chain has left. Models get only the objects that the current branch shares with it. `}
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
