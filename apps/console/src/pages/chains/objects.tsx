import type { ContextObject, ResultOf, Status } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call, useCall, type Identity } from '../../api';
import { count, plural } from '../../format';
import { Card } from '../../parts/basics';
import { Await, Empty, Problem } from '../../parts/states';
import { ObjectList } from './object-list';
import { objectText } from './object-text';
import type { Address, Place } from './place';

const PAGE = 2000;

interface ObjectsProps {
  address: Address;
  branch: number | undefined;
  me: Identity;
  /** Something changed, and where a fork was made, this is it. */
  onChange: (fork?: Place) => void;
}

export function Objects(props: ObjectsProps): VNode {
  const page = useCall('chain.get', {
    ...props.address,
    branch: props.branch,
    latest: true,
    limit: PAGE,
  });
  return (
    <Card
      title={props.address.chain_id}
      aside={page.data && <span class="muted">{plural(page.data.length, 'object')}</span>}
    >
      <Await on={page}>
        {(last) =>
          last.objects.length === 0 ? (
            <Empty title="This chain is empty" />
          ) : (
            <Loaded {...props} last={last} />
          )
        }
      </Await>
    </Card>
  );
}

function Loaded({
  address,
  branch,
  me,
  onChange,
  last,
}: ObjectsProps & { last: ResultOf<'chain.get'> }): VNode {
  const [{ objects, cursor }, setLoaded] = useState({ objects: last.objects, cursor: last.cursor });
  const [chosen, choose] = useState(objects.length - 1);
  const [problem, setProblem] = useState('');
  const object = objects[chosen] as ContextObject;
  const attempt = (action: () => Promise<void>) => (): void => {
    setProblem('');
    action().catch((error: Error) => setProblem(error.message));
  };

  const loadEarlier = attempt(async () => {
    const earlier = await call('chain.get', {
      ...address,
      branch,
      latest: true,
      limit: PAGE,
      cursor,
    });
    setLoaded({ objects: [...earlier.objects, ...objects], cursor: earlier.cursor });
    choose(chosen + earlier.objects.length);
  });
  const fork = attempt(async () =>
    onChange(await call('chain.fork', { ...address, at: object.id })),
  );
  const toggle = (status: Status): (() => void) =>
    attempt(async () => {
      const restored = object.model ? 'sampled' : 'active';
      const updated = await call('chain.update', {
        ...address,
        id: object.id,
        status: object.status === status ? restored : status,
      });
      setLoaded({ objects: objects.with(chosen, updated), cursor });
      onChange();
    });

  const frozen = me.chains !== 'write' || branch !== undefined;
  const isLocked = object.status === 'locked';
  return (
    <div class="stack">
      {cursor && (
        <button onClick={loadEarlier}>
          Load earlier objects ({count(last.length - objects.length)} more)
        </button>
      )}
      <ObjectList
        objects={objects}
        before={last.length - objects.length}
        chosen={chosen}
        onChoose={choose}
      />
      <div class="row spread">
        <span class="muted clipped">
          {[
            object.id,
            object.model && `by ${object.model}`,
            object.audience?.length && `for ${object.audience.join(', ')}`,
            object.origin && `from ${object.origin.chain_id}`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </span>
        <span class="row">
          <button disabled={frozen || isLocked} onClick={toggle('hidden')}>
            {object.status === 'hidden' ? 'Restore' : 'Hide'}
          </button>
          <button disabled={frozen || (isLocked && !me.admin)} onClick={toggle('locked')}>
            {isLocked ? 'Unlock' : 'Lock'}
          </button>
          <button disabled={frozen} onClick={fork}>
            Fork here
          </button>
        </span>
      </div>
      {problem && <Problem>{problem}</Problem>}
      <pre class="short" tabIndex={0}>
        {objectText(object) || 'No content.'}
      </pre>
    </div>
  );
}
