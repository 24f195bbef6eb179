import type { ContextObject, WindowResult } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCall } from '../../api';
import { count, plural } from '../../format';
import { Badge, Card, Choice, Field } from '../../parts/basics';
import { Await } from '../../parts/states';
import { objectText } from './object-text';
import type { Address } from './place';

const BUDGETS = ['500', '2000', '8000', '32000'];

export function ModelViews({ address, revision }: { address: Address; revision: number }): VNode {
  const [budget, setBudget] = useState('2000');
  const recent = useCall('chain.get', { ...address, latest: true, limit: 200 });
  const named = (of: (object: ContextObject) => string[] | string | undefined): string[] =>
    recent.data?.objects.flatMap((object) => of(object) ?? []) ?? [];
  const models = [
    ...new Set([...named(({ audience }) => audience), ...named(({ model }) => model)]),
  ];
  return (
    <Card
      title="What two models see"
      aside={<Choice label="Window" options={BUDGETS} value={budget} onChange={setBudget} />}
    >
      <datalist id="models">
        {models.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Await on={recent}>
        {() => (
          <div class="columns">
            {['First', 'Second'].map((label, at) => (
              <ModelView
                key={label}
                label={`${label} model or capability`}
                first={models[at] ?? ''}
                params={{ ...address, max_tokens: Number(budget) }}
                revision={revision}
              />
            ))}
          </div>
        )}
      </Await>
    </Card>
  );
}

interface ViewProps {
  label: string;
  first: string;
  params: Address & { max_tokens: number };
  revision: number;
}

function ModelView({ label, first, params, revision }: ViewProps): VNode {
  const [model, setModel] = useState(first);
  const view = useCall(
    'chain.render',
    { ...params, model: model.trim() || undefined },
    { afterMs: 150, revision },
  );
  return (
    <section class="stack" aria-label={label}>
      <Field
        label={label}
        list="models"
        placeholder="None: only what all may see"
        value={model}
        onChange={setModel}
      />
      <Await on={view}>{(window) => <Window window={window} />}</Await>
    </section>
  );
}

function Window({
  window: { request, tokens, included, dropped, dropped_unlisted, repairs },
}: {
  window: WindowResult;
}): VNode {
  const reasons = new Map<string, number>();
  for (const { reason } of dropped) reasons.set(reason, (reasons.get(reason) ?? 0) + 1);
  return (
    <>
      <div class="row">
        <span class="muted">
          {plural(included.length, 'object')}, {count(tokens)} tokens
        </span>
        {[...reasons].map(([reason, objects]) => (
          <Badge key={reason} status="partial">{`${count(objects)} dropped: ${reason}`}</Badge>
        ))}
        {dropped_unlisted ? (
          <Badge status="partial">{`${count(dropped_unlisted)} more dropped`}</Badge>
        ) : null}
        {repairs.length > 0 && <Badge status="sampled">{plural(repairs.length, 'repair')}</Badge>}
      </div>
      <ol class="messages" tabIndex={0}>
        {(request.messages as unknown as ContextObject[]).map((object) => (
          <li key={object.id}>
            <span class={`role ${object.role}`}>{object.role}</span>
            <p>{objectText(object)}</p>
          </li>
        ))}
      </ol>
    </>
  );
}
