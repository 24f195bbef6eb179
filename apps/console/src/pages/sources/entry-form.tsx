import type { KnowledgeEntry } from '@hintgate/protocol';
import { keyOfEntry, withEarlierLists } from '@hintgate/protocol/knowledge-entries';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useAction } from '../../api';
import { acceptedAbout, addsUp, mayReview, save, type Known } from '../../knowledge';
import { Field } from '../../parts/basics';
import { Problem } from '../../parts/states';
import { FIELDS, textOf, valueOf, type EntryField } from './entry-fields';
import type { Shown } from './shown';

const ROWS = { line: undefined, list: undefined, prose: 2, sql: 3, pairs: 3 };

interface FormProps {
  shown: Shown;
  /** What the form starts from. */
  entry: KnowledgeEntry;
  old?: Known;
  /** What files say, which shows through wherever the entry says nothing. */
  beneath?: KnowledgeEntry;
  onClose: () => void;
}

export function EntryForm({
  shown: { me, where, known, onChange },
  entry,
  old,
  beneath,
  onClose,
}: FormProps): VNode {
  // Only what was typed in is read back, so a synonym that holds a comma survives other edits.
  const [typed, setTyped] = useState<Record<string, string>>({});
  const action = useAction();
  const form = useRef<HTMLFormElement>(null);
  // A plain effect comes a frame later, and would take the focus from a field that is being filled.
  useLayoutEffect(() => form.current?.querySelector<HTMLElement>('input, textarea')?.focus(), []);
  const fields = FIELDS[entry.kind];
  const isAccepting = old?.status === 'proposed' && mayReview(me);
  /** What is said of a table or a column adds up, so an empty field cannot undo what lies beneath. */
  const checkClearing = (field: EntryField): void => {
    if (beneath && textOf(beneath, field) && !textOf(entry, field))
      throw new Error(
        `${field.label} comes from a knowledge file. Replace it here, or remove it there.`,
      );
    if (addsUp(entry) && old?.status === 'accepted' && !mayReview(me) && textOf(entry, field))
      throw new Error(`${field.label} has been accepted, so only a reviewer can remove it.`);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    action.run(async () => {
      fields.filter(({ key }) => typed[key]?.trim() === '').forEach(checkClearing);
      const changes = fields
        .filter((field) => field.key in typed || field.isRequired)
        .map((field) => [field.key, valueOf(typed[field.key] ?? textOf(entry, field), field)]);
      const next = { ...entry, ...Object.fromEntries(changes) } as KnowledgeEntry;
      const key = keyOfEntry(next);
      const accepted = acceptedAbout(next, known);
      if (accepted && (!old || keyOfEntry(old.entry) !== key))
        throw new Error(
          `There is such a ${next.kind} already. Edit that one, so that nothing is lost.`,
        );
      // As with Accept, a proposal's synonyms and values join the team's.
      await save(where, isAccepting ? withEarlierLists(accepted, next) : next, old);
      onChange();
      onClose();
    });
  };
  const verb = isAccepting ? 'Save and accept' : 'Save';
  return (
    <form class="stack editor" ref={form} onSubmit={submit}>
      {fields.map((field) => (
        <Field
          key={field.key}
          label={field.label}
          placeholder={field.example}
          rows={ROWS[field.form]}
          value={typed[field.key] ?? textOf({ ...beneath, ...entry }, field)}
          onChange={(text) => setTyped({ ...typed, [field.key]: text })}
        />
      ))}
      {action.error && <Problem>{action.error.message}</Problem>}
      <div class="row">
        <button class="primary" disabled={action.busy}>
          {mayReview(me) ? verb : 'Propose'}
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <small>
          {mayReview(me)
            ? 'Every agent of the team gets it at once, in place of what a knowledge file says.'
            : `Only the scope "${where.scope_id}" gets it until a reviewer accepts it.`}
        </small>
      </div>
    </form>
  );
}
