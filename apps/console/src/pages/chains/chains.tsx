import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useCall, type PageProps } from '../../api';
import { Card } from '../../parts/basics';
import { Await, Empty } from '../../parts/states';
import { go } from '../../route';
import { BranchTree } from './branch-tree';
import { ChainCard } from './chain-card';
import { ChainList } from './chain-list';
import { placeOf } from './place';
import { ScopePicker } from './scope-picker';
import { useFollowed } from './use-followed';

const MOST_SCOPES = 1000;
/** A page that has no scope yet is waiting for the first chain. */
const EVERY_MS = { waiting: 5000, inScope: 20_000 };

export function Chains(props: PageProps): VNode {
  if (props.me.chains !== 'none') return <Browser {...props} />;
  return (
    <Card title="Chains">
      <Empty title="This key may not read chains">Sign in with one that may.</Empty>
    </Card>
  );
}

function Browser({ me, route }: PageProps): VNode {
  const [scope] = route.path;
  const place = placeOf(route);
  const listed = useCall(
    'chain.scopes',
    { limit: MOST_SCOPES },
    { everyMs: scope ? EVERY_MS.inScope : EVERY_MS.waiting },
  );
  const names = listed.data?.scopes.map(({ scope_id }) => scope_id) ?? [];
  const landing = names.includes('default') ? 'default' : names[0];
  useLayoutEffect(() => {
    if (!scope && landing) go({ ...route, path: [landing] }, { replace: true });
  }, [scope, landing]);
  const chain = useFollowed(place?.address);

  return (
    <div class="sided chains">
      <div class="chains-side">
        <Card title="Chains">
          <Await on={listed}>{({ scopes }) => <ScopePicker scope={scope} scopes={scopes} />}</Await>
          {scope && <ChainList key={scope} scope={scope} route={route} version={chain.version} />}
        </Card>
        {place && chain.branches.length > 1 && (
          <Card title="Branches">
            <BranchTree place={place} chain={chain} />
          </Card>
        )}
      </div>
      {place && (
        <ChainCard key={JSON.stringify(place.address)} me={me} place={place} chain={chain} />
      )}
      {!place && listed.data && (
        <Card title="Conversation">
          {scope && names.includes(scope) ? (
            <Empty title="Choose a chain" />
          ) : (
            <Empty title={scope ? 'No chains in this scope' : 'No chains yet'}>
              A call through the model door makes one, and so does <code>chain.append</code>. To
              bring in a transcript, run <code>hintgate chain import FILE</code>.
            </Empty>
          )}
        </Card>
      )}
    </div>
  );
}
