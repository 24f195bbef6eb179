import type { ResultOf } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../format';
import { Field } from '../../parts/basics';
import { go } from '../../route';

interface PickerProps {
  scope: string | undefined;
  scopes: ResultOf<'chain.scopes'>['scopes'];
}

/** No scope has an empty name. */
const ANOTHER = '';

/** A scope can also be typed, since a tenant may have more than are listed. */
export function ScopePicker({ scope, scopes }: PickerProps): VNode {
  const [typed, setTyped] = useState<string>();
  const open = (name: string): void => {
    setTyped(name === ANOTHER ? '' : undefined);
    if (name !== ANOTHER) go({ page: 'chains', path: [name] });
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    open(typed?.trim() ?? ANOTHER);
  };
  const isTyping = typed !== undefined || (!scope && scopes.length === 0);
  return (
    <>
      {(scope || scopes.length > 0) && (
        <label class="field">
          <span>Scope</span>
          <select
            value={isTyping ? ANOTHER : scope}
            onChange={(event) => open(event.currentTarget.value)}
          >
            {scope && !scopes.some(({ scope_id }) => scope_id === scope) && (
              <option value={scope}>{scope}</option>
            )}
            {scopes.map(({ scope_id, chains }) => (
              <option key={scope_id} value={scope_id}>
                {scope_id} ({plural(chains, 'chain')})
              </option>
            ))}
            <option value={ANOTHER}>Another scope…</option>
          </select>
        </label>
      )}
      {isTyping && (
        <form class="inline-form" onSubmit={submit}>
          <Field label="Name of a scope" value={typed ?? ''} onChange={setTyped} />
          <button>Open</button>
        </form>
      )}
    </>
  );
}
