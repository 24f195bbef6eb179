import type { Fate, WindowResult } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, plural } from '../../format';
import { Badge } from '../../parts/basics';
import { objectHref, type Place } from './place';

const PAGE = 300;

/** Each fate in words, with the status whose colour it takes. */
const FATES: Record<Fate['fate'], [words: string, tone: string]> = {
  whole: ['sent', 'ok'],
  recalled: ['recalled', 'ok'],
  shortened: ['shortened', 'partial'],
  cleared: ['cleared to a stub', 'partial'],
  summarized: ['in a summary', 'locked'],
  budget: ['no room', 'dropped'],
  audience: ['for other models', 'dropped'],
  filter: ['filtered out', 'dropped'],
  hidden: ['hidden', 'dropped'],
  deleted: ['deleted', 'dropped'],
  orphan_result: ['answers no call', 'dropped'],
  empty: ['empty', 'dropped'],
};

function FateRow({
  place,
  object,
  repairs,
}: {
  place: Place;
  object: Fate;
  repairs: string[];
}): VNode {
  const { id, role, preview, fate, tokens, kept_tokens } = object;
  const [words, tone] = FATES[fate];
  const isCut = fate === 'shortened' || fate === 'cleared';
  return (
    <li class={tone === 'dropped' ? 'out' : undefined}>
      <a href={objectHref(place, id)}>
        <span class={`role ${role}`}>{role}</span>
        <span class="clipped">
          {preview || (
            <i class="muted">{preview === undefined ? 'Read it in the conversation' : 'No text'}</i>
          )}
        </span>
        <Badge status={tone}>{words}</Badge>
      </a>
      {isCut && <small>{`${count(kept_tokens)} of its ${count(tokens)} tokens are sent.`}</small>}
      {repairs.map((message) => (
        <small key={message}>{message}</small>
      ))}
    </li>
  );
}

/** What became of each object, oldest first. The totals are also filters. */
export function Fates({ place, window }: { place: Place; window: WindowResult }): VNode {
  const [chosen, choose] = useState<string>();
  const [shown, show] = useState(PAGE);
  const { explanation } = window;
  const objects = explanation?.objects ?? [];
  const repairs = new Map<string | undefined, Set<string>>();
  for (const { id, kind, message } of window.repairs)
    if (kind !== 'shortened') repairs.set(id, (repairs.get(id) ?? new Set()).add(message));
  const groups = new Map(
    Object.entries(FATES).map(([fate, [words]]) => [
      words,
      objects.filter((each) => each.fate === fate),
    ]),
  ).set(
    'repaired',
    objects.filter(({ id }) => repairs.has(id)),
  );
  const group = groups.get(chosen ?? '');
  const listed = group?.length ? group : objects;
  return (
    <>
      <div class="row">
        {[...groups]
          .filter(([, members]) => members.length > 0)
          .map(([words, members]) => (
            <button
              key={words}
              class="chip"
              aria-pressed={words === chosen}
              onClick={() => choose(words === chosen ? undefined : words)}
            >
              {count(members.length)} {words}
            </button>
          ))}
      </div>
      {explanation && explanation.unlisted > 0 && (
        <small>
          This list and its totals leave out {plural(explanation.unlisted, 'older object')}.
        </small>
      )}
      <ol class="fates">
        {listed.slice(0, shown).map((object) => (
          <FateRow
            key={object.id}
            place={place}
            object={object}
            repairs={[...(repairs.get(object.id) ?? [])]}
          />
        ))}
        {listed.length > shown && (
          <li>
            <button class="quiet" onClick={() => show(shown + PAGE)}>
              Show later objects ({count(listed.length - shown)} more)
            </button>
          </li>
        )}
      </ol>
    </>
  );
}
