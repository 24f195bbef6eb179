import type { Entry } from '@hintgate/protocol';
import { FORMATS } from '../formats/formats';
import type { Unit } from '../units';
import type { Target } from './target';
import type { Member, StoredTurn, Turn } from './turns';

/** Whether a further result for this object's call can be sent where it arrived. */
export const takesLaterResults = ({ traits }: Entry, { format }: Target): boolean =>
  format !== 'context' && traits.format === format && FORMATS[format].takesLaterResults === true;

/** A unit's steps, and apart from them the further results that stay where they arrived. */
function divided<T>(
  members: T[],
  entryOf: (member: T) => Entry,
  target: Target,
): { steps: T[][]; later: T[] } {
  const steps: T[][] = [];
  const later: T[] = [];
  const callers = new Map<number, { step: T[]; caller: Entry }>();
  const answered = new Set<string>();
  let before: Entry | undefined;
  for (const member of members) {
    const entry = entryOf(member);
    const { answers, format } = entry.traits;
    if (before && entry.role === 'tool') {
      const { step = steps.at(-1)!, caller } = callers.get(answers?.[0] ?? -1) ?? {};
      const isLater = caller && answered.has(String(answers)) && takesLaterResults(caller, target);
      (isLater ? later : step).push(member);
      answered.add(String(answers));
    } else {
      const isNextItem =
        before?.role === 'assistant' &&
        before.position === entry.position - 1 &&
        (format ?? 'openai-responses') === 'openai-responses';
      if (!isNextItem) steps.push([]);
      steps.at(-1)!.push(member);
      callers.set(entry.position, { step: steps.at(-1)!, caller: entry });
    }
    before = entry;
  }
  return { steps, later };
}

const positionOf = ({ entry }: Member): number => entry.position;

/**
 * A call that the provider runs may get its result steps later, and a running call gets several.
 * They are one unit, so that they are kept together. This puts each back in its own place.
 */
export function inSteps<T extends Turn>(turns: T[], target: Target): (T | StoredTurn)[] {
  const isDivided = (turn: Turn): boolean => {
    if (turn.kind !== 'stored' || turn.members.length === 1) return false;
    const { steps, later } = divided(turn.members, ({ entry }) => entry, target);
    return steps.length + later.length > 1;
  };
  if (!turns.some(isDivided)) return turns;
  const placed: { position: number; turn: T | StoredTurn }[] = [];
  let next = Infinity;
  for (const turn of turns.toReversed()) {
    if (turn.kind !== 'stored') {
      placed.push({ position: next, turn });
      continue;
    }
    next = positionOf(turn.members[0]);
    const { steps, later } = divided(turn.members, ({ entry }) => entry, target);
    for (const members of [...steps, ...later.map((member) => [member])] as StoredTurn['members'][])
      placed.push({ position: positionOf(members[0]), turn: { ...turn, members } });
  }
  const ordered: (T | StoredTurn)[] = [];
  for (const { turn } of placed.reverse().sort((a, b) => a.position - b.position || 0)) {
    const last = ordered.at(-1);
    const isResult = turn.kind === 'stored' && turn.members[0].entry.role === 'tool';
    if (isResult && last?.kind === 'stored' && last.members[0].entry.role === 'assistant') {
      last.members.push(turn.members[0]);
      last.members.sort((a, b) => positionOf(a) - positionOf(b));
    } else ordered.push(turn);
  }
  return ordered;
}

const isAsGiven = ({ traits }: Entry, { format }: Target): boolean => traits.format === format;

/** Claude's own summary of a conversation may stand first in it. */
export const startsWithAssistant = ([lead]: Unit, target: Target): boolean =>
  lead.role === 'assistant' && !(lead.traits.summarizes && isAsGiven(lead, target));

/** Whether these units end in a finished reply. A paused one is sent back as it is, to be resumed. */
export function endsWithAssistant(units: Unit[], target: Target): boolean {
  const end = units.at(-1)![0].position;
  let last: Entry[] = [];
  for (const unit of units.filter((each) => each.at(-1)!.position >= end)) {
    const { steps, later } = divided(unit, (entry) => entry, target);
    for (const step of [...steps, ...later.map((entry) => [entry])])
      if (step[0]!.position > (last[0]?.position ?? -1)) last = step;
  }
  const isPaused = last.some((entry) => entry.traits.unfinished && isAsGiven(entry, target));
  return !isPaused && last.every(({ role, traits }) => role === 'assistant' && !traits.calls);
}
