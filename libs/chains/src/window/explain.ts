import type { Entry, Fate, WindowResult } from '@hintgate/protocol';
import { mapPaced } from '@hintgate/text/pace';
import type { Listings } from '../browse/listing';
import { previewOf, wholeText } from '../browse/text';
import { withinBytes } from '../measure';
import { inherited } from '../page';
import type { Member } from './pieces';
import type { WindowPlan } from './plan';
import type { Survey } from './survey';
import type { Turn } from './turns';

type Explanation = NonNullable<WindowResult['explanation']>;

/** Explaining reads each object's text, so it covers only the latest of a long window. */
const MOST_EXPLAINED = 5000;

function fateOfKept(stored: Entry, { entry, isStub }: Member, recalled: Set<string>): Fate['fate'] {
  if (isStub) return 'cleared';
  if (entry.tokens < stored.tokens) return 'shortened';
  return recalled.has(entry.id) ? 'recalled' : 'whole';
}

/** What became of each object that the result names, and the turns that the gateway added. */
export async function explain(
  survey: Survey,
  listings: Listings,
  { notes, recalled }: WindowPlan,
  turns: Turn[],
  dropped: WindowResult['dropped'],
): Promise<Explanation> {
  const { chain, pace } = survey;
  const members = turns.flatMap((turn) => (turn.kind === 'stored' ? turn.members : []));
  const kept = new Map(members.map((member) => [member.entry.id, member]));
  const reasons = new Map(dropped.map(({ id, reason }) => [id, reason]));
  const recalledIds = new Set(recalled.flatMap(({ unit }) => unit.map(({ id }) => id)));
  const ids = [
    ...[...kept.keys()].slice(-MOST_EXPLAINED),
    ...[...reasons.keys()].slice(-MOST_EXPLAINED),
  ];
  const found = (await chain.find(ids)).sort((a, b) => a.position - b.position);
  // What a filtered fork left behind is no part of it, and its text must not show.
  const entries = await inherited(chain, found);
  const bodies = await chain.bodies(withinBytes(entries));

  const fateOfDropped = ({ id, position }: Entry): Fate['fate'] => {
    const reason = reasons.get(id)!;
    const isSummarized = notes.some(
      ({ summary }) => summary && summary.first <= position && position <= summary.last,
    );
    return reason === 'budget' && isSummarized ? 'summarized' : reason;
  };
  const fateOf = (entry: Entry, at: number): Fate => {
    const member = kept.get(entry.id);
    const body = bodies[at];
    const isHidden = entry.status === 'hidden' || reasons.get(entry.id) === 'hidden';
    return {
      id: entry.id,
      role: entry.role,
      preview: body && !isHidden ? previewOf(wholeText(body)) : undefined,
      fate: member ? fateOfKept(entry, member, recalledIds) : fateOfDropped(entry),
      tokens: entry.tokens,
      kept_tokens: member?.entry.tokens ?? 0,
    };
  };
  return {
    objects: await mapPaced(entries, fateOf, pace),
    unlisted: (await listings.of(chain)).count - entries.length,
    added: turns.flatMap((turn) => {
      if (turn.kind === 'stored') return [];
      const note = notes.find(({ text }) => text === turn.text);
      return { kind: turn.kind === 'note' ? note!.tells : turn.kind, text: turn.text };
    }),
  };
}
