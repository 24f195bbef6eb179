import type { BranchSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { firstScope, useCall, type Identity } from '../../api';
import { count } from '../../format';
import { Card, Field } from '../../parts/basics';
import { Await, Empty } from '../../parts/states';
import { BranchTree } from './branch-tree';
import { ModelViews } from './model-views';
import { Objects } from './objects';
import type { Place } from './place';

const PAGE = 100;

export function Chains({ me }: { me: Identity }): VNode {
  if (me.chains !== 'none') return <Browser me={me} />;
  return (
    <Card title="Chains">
      <Empty title="This key may not read chains">Sign in with one that may.</Empty>
    </Card>
  );
}

function Browser({ me }: { me: Identity }): VNode {
  const [scope, setScope] = useState(firstScope(me));
  const [cursor, setCursor] = useState<string>();
  const [chosen, choose] = useState<Place>();
  const [revision, setRevision] = useState(0);
  const list = useCall(
    'chain.list',
    { scope_id: scope || undefined, limit: PAGE, cursor },
    { afterMs: 100, revision },
  );
  useEffect(() => {
    const first = list.data?.chains[0];
    if (!chosen && first) choose({ chain_id: first.chain_id });
  }, [list.data]);
  const changeScope = (next: string): void => {
    setScope(next);
    setCursor(undefined);
    choose(undefined);
  };
  const changed = (next?: Place): void => {
    setRevision(revision + 1);
    if (next) choose(next);
  };
  const address = chosen && { scope_id: scope || undefined, chain_id: chosen.chain_id };
  const tree = useCall('chain.tree', address ?? null, { revision });
  const pick = ({ chain_id, branch, current }: BranchSummary): void =>
    choose({ chain_id, branch: current ? undefined : branch });

  return (
    <div class="sided">
      <div class="stack">
        <Card title="Chains">
          <div class="stack">
            <Field label="Scope" value={scope} onChange={changeScope} />
            <Await on={list}>
              {({ chains, cursor: next }) =>
                !list.error && (
                  <div class="picks">
                    {chains.map(({ chain_id, length }) => (
                      <button
                        key={chain_id}
                        aria-pressed={chain_id === chosen?.chain_id}
                        onClick={() => choose({ chain_id })}
                      >
                        <strong class="clipped">{chain_id}</strong>
                        <span class="figure muted">{count(length)}</span>
                      </button>
                    ))}
                    {cursor && <button onClick={() => setCursor(undefined)}>Newest chains</button>}
                    {next && <button onClick={() => setCursor(next)}>Older chains</button>}
                  </div>
                )
              }
            </Await>
          </div>
        </Card>
        {chosen && (
          <Card title="Branches">
            <Await on={tree}>
              {({ branches }) => <BranchTree branches={branches} chosen={chosen} onChoose={pick} />}
            </Await>
          </Card>
        )}
      </div>
      {address ? (
        <div class="stack" key={JSON.stringify([scope, chosen])}>
          <Objects address={address} branch={chosen.branch} me={me} onChange={changed} />
          {chosen.branch === undefined && <ModelViews address={address} revision={revision} />}
        </div>
      ) : (
        !list.error &&
        list.data?.chains.length === 0 && (
          <Card title="Objects">
            <Empty title="No chains in this scope">
              Agents make them with chain.create and chain.append, and hintgate chain import brings
              in a transcript.
            </Empty>
          </Card>
        )
      )}
    </div>
  );
}
