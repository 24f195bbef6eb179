import type { KnowledgeEntry } from '@hintgate/protocol';
import { keyOfEntry, subjectOf } from '@hintgate/protocol/knowledge-entries';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call, useAction } from '../../api';
import { mayReview, mayWrite, remove, type Known } from '../../knowledge';
import { Badge } from '../../parts/basics';
import { Confirm } from '../../parts/confirm';
import { Problem } from '../../parts/states';
import { FIELDS, textOf } from './entry-fields';
import { EntryForm } from './entry-form';
import type { Shown } from './shown';

/** All that an entry says beyond its subject. */
function Says({ entry }: { entry: KnowledgeEntry }): VNode {
  return (
    <dl>
      {FIELDS[entry.kind].flatMap((field) => {
        const text = textOf(entry, field);
        if (!text || (field.isRequired && field.form !== 'sql')) return [];
        return [
          <dt key={field.key}>{field.label}</dt>,
          <dd key={`${field.key} value`}>{field.form === 'sql' ? <pre>{text}</pre> : text}</dd>,
        ];
      })}
    </dl>
  );
}

export function EntryItem({ shown, one }: { shown: Shown; one: Known }): VNode {
  const { me, where, known, onChange } = shown;
  const { entry, status, id, scope, author, at, problem } = one;
  const [isEditing, setEditing] = useState(false);
  const action = useAction();
  const isProposal = status === 'proposed';
  const review = (verdict: 'accept' | 'reject'): void =>
    action.run(async () => {
      const { missing } = await call('knowledge.review', { source: where.source, [verdict]: [id] });
      if (missing.length > 0)
        throw new Error(
          'This proposal has been changed or reviewed meanwhile. Reload to read it again.',
        );
      onChange();
    });
  const rival = isProposal
    ? known.find(
        (other) => other.status !== 'proposed' && keyOfEntry(other.entry) === keyOfEntry(entry),
      )
    : undefined;
  const origin = [
    status === 'file' && 'from a knowledge file',
    author && `by ${author}`,
    scope && `in the scope ${scope}`,
    at && new Date(at).toLocaleString('en-GB'),
  ];
  return (
    <li>
      <div class="row">
        <Badge status={entry.kind}>
          {entry.kind === 'query' && !isProposal ? 'verified query' : entry.kind}
        </Badge>
        <strong>{subjectOf(entry)}</strong>
        <small>{origin.filter(Boolean).join(', ')}</small>
        <span class="row last">
          {isProposal && mayReview(me) && (
            <button class="small primary" onClick={() => review('accept')}>
              Accept
            </button>
          )}
          {mayWrite(me) && (
            <button
              class="small"
              aria-expanded={isEditing}
              disabled={shown.isBehind}
              onClick={() => setEditing(!isEditing)}
            >
              Edit
            </button>
          )}
          {isProposal && mayReview(me) && (
            <Confirm label="Reject" onConfirm={() => review('reject')} />
          )}
          {id && (isProposal ? mayWrite(me) && !mayReview(me) : mayReview(me)) && (
            <Confirm
              label="Delete"
              onConfirm={() => action.run(() => remove(where, id).then(onChange))}
            />
          )}
        </span>
      </div>
      {isEditing ? (
        <EntryForm shown={shown} entry={entry} old={one} onClose={() => setEditing(false)} />
      ) : (
        <Says entry={entry} />
      )}
      {rival && (
        <div class="editor">
          <h3>It would change this</h3>
          <Says entry={rival.entry} />
        </div>
      )}
      {problem && <Problem>Agents do not get it. {problem}</Problem>}
      {action.error && <Problem>{action.error.message}</Problem>}
    </li>
  );
}
