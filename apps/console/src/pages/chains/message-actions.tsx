import type { InspectedObject } from '@hintgate/protocol';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { call, useAction } from '../../api';
import { Field } from '../../parts/basics';
import { Problem } from '../../parts/states';
import { go } from '../../route';
import { relativeTarget, type Place } from './place';
import { READ_ONLY, whyNot, type Change, type Rights } from './rights';

export interface ActionProps {
  place: Place;
  object: InspectedObject;
  rights: Rights;
  onChange: () => void;
}

const LABELS = {
  hide: 'Hide',
  restore: 'Restore',
  lock: 'Lock',
  unlock: 'Unlock',
  fork: 'Fork here',
};

/** A fork is named first. That also keeps a repeated click from making a second one. */
function ForkForm({ place, object, onClose }: ActionProps & { onClose: () => void }): VNode {
  const [name, setName] = useState(`${place.address.chain_id.slice(0, 100)}-fork`);
  const form = useRef<HTMLFormElement>(null);
  const { run, busy, error } = useAction();
  useLayoutEffect(() => form.current?.querySelector('input')?.select(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    run(async () => {
      const params = { ...place.address, at: object.id, new_chain_id: name.trim() };
      go(relativeTarget(place, (await call('chain.fork', params)).chain_id));
    });
  };
  return (
    <>
      <form class="inline-form" ref={form} onSubmit={submit}>
        <Field
          label="Name of the fork, which ends with this object"
          value={name}
          onChange={setName}
        />
        <button class="primary" disabled={busy}>
          Make the fork
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </form>
      {error && <Problem>{error.message}</Problem>}
    </>
  );
}

/** A message's first line, with its buttons. One that cannot act stays in reach, and says why when pressed. */
export function MessageActions(
  props: ActionProps & { heading: VNode; children: ComponentChildren },
): VNode {
  const { place, object, rights, onChange, heading, children } = props;
  const [pressed, setPressed] = useState<Change | 'fork'>();
  const { run, error } = useAction();
  const refusalOf = (action: Change | 'fork'): string | undefined => {
    if (action !== 'fork') return whyNot(action, object, rights);
    return rights.mayWrite ? undefined : READ_ONLY;
  };
  const change = (action: Change): void => {
    setPressed(undefined);
    run(() => call('chain.update', { ...place.address, id: object.id, action }).finally(onChange));
  };
  const press = (action: Change | 'fork', event: MouseEvent): void => {
    // By the second half of a double click, the button may have become its opposite.
    if (event.detail > 1) return;
    const asksFirst = action === 'fork' || (action === 'hide' && object.summarized);
    if (asksFirst || refusalOf(action)) setPressed(action);
    else change(action);
  };
  const actions = [
    object.status === 'hidden' ? 'restore' : 'hide',
    object.status === 'locked' ? 'unlock' : 'lock',
    'fork',
  ] as const;
  const refusal = pressed && actions.includes(pressed) && refusalOf(pressed);
  return (
    <>
      <header>
        {heading}
        <span class="actions">
          {children}
          {actions.map((action, at) => (
            <button
              key={at}
              class="quiet"
              aria-disabled={refusalOf(action) !== undefined}
              title={refusalOf(action)}
              onClick={(event) => press(action, event)}
            >
              {LABELS[action]}
            </button>
          ))}
        </span>
      </header>
      {refusal && (
        <p class="note" role="status">
          {refusal}
        </p>
      )}
      {pressed === 'hide' && !refusal && object.summarized && (
        <p class="note" role="status">
          Hiding this destroys the summary that covers it, and Restore does not bring that back.{' '}
          <button class="quiet" onClick={() => change('hide')}>
            Hide it anyway
          </button>
          <button class="quiet" onClick={() => setPressed(undefined)}>
            Cancel
          </button>
        </p>
      )}
      {pressed === 'fork' && !refusal && (
        <ForkForm {...props} onClose={() => setPressed(undefined)} />
      )}
      {error && <Problem>{error.message}</Problem>}
    </>
  );
}
