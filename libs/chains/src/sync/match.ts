import { HintgateError, type Body, type ChainReader, type Entry } from '@hintgate/protocol';
import { mapPaced, Pace } from '@hintgate/text/pace';
import type { Draft } from '../drafts';
import { withinBytes } from '../measure';
import { differOnlyInDates, hasReferences, likenessBeside, likenessOf } from './likeness';

/** One object of the conversation that an agent holds. */
export interface Held extends Draft {
  likeness: string;
  /** It must come straight after the one before it, with no gateway context between them. */
  isAdjacent?: true;
  /** It is a system message that may stand for a stored one with other dates and times. */
  mayBeRedated?: true;
}

export const heldOf = (draft: Draft): Held => ({
  ...draft,
  likeness: likenessOf(draft.role, draft.body),
});

export const readHeld = (drafts: Iterable<Draft>): Promise<Held[]> => mapPaced(drafts, heldOf);

/** How much of a conversation a chain has already, on any of its branches. */
export interface Match {
  /** The last object that they share, or else the one that the conversation starts after. */
  tip: Entry | undefined;
  /** How many of the agent's objects the chain has. */
  count: number;
  /** The chain's objects through `tip`, with the gateway's context among them. */
  entries: Entry[];
  /** The system messages among them that the agent now holds with other dates. */
  redated: { entry: Entry; held: Held }[];
}

export const noMatch = (tip?: Entry): Match => ({ tip, count: 0, entries: [], redated: [] });

const PAGE_OBJECTS = 1000;

/** Context that the gateway put into a conversation is known by its id, which even a tombstone keeps. */
export const CONTEXT_ID = 'gateway-context-';

export const isGatewayContext = ({ id }: { id?: string }): boolean =>
  id?.startsWith(CONTEXT_ID) === true;

/** Whether what a model sees of it was changed here, and not by the agent that holds it. */
export const wasChangedHere = ({ status, traits }: Entry): boolean =>
  status === 'deleted' || traits.changed !== traits.redated;

const isRedated = ({ status, traits: { likeness } }: Entry, held: Held): boolean =>
  held.mayBeRedated === true &&
  status !== 'locked' &&
  status !== 'readonly' &&
  likeness !== undefined &&
  differOnlyInDates(likeness, held.likeness);

/** An object that was edited or erased here is still the one that the agent holds as it was. */
async function isSame(
  entry: Entry,
  held: Held,
  bodyOf: (entry: Entry) => Promise<Body>,
): Promise<boolean> {
  const { role, status, traits } = entry;
  if (role !== held.role) return false;
  if (status === 'deleted') return held.likeness.startsWith(traits.likeness ?? '');
  if (traits.likeness === held.likeness || isRedated(entry, held)) return true;
  const refers = hasReferences(held.body);
  if (traits.likeness && traits.changed === undefined && !refers) return false;
  const body = await bodyOf(entry);
  const given = refers ? likenessBeside(role, held.body, body) : held.likeness;
  return given === likenessOf(role, body);
}

/** Reads bodies one by one, except those of appended objects, which are all likely to be needed. */
async function bodyReader(
  chain: ChainReader,
  entries: Entry[],
): Promise<(entry: Entry) => Promise<Body>> {
  const appended = entries.filter(({ traits }) => !traits.likeness);
  const bodies = await chain.bodies(appended);
  const known = new Map(appended.map((entry, index) => [entry, bodies[index]!]));
  return async (entry) => known.get(entry) ?? (await chain.bodies([entry]))[0]!;
}

/** Extends the match along one path, as far as the two agree. */
async function follow(path: ChainReader, held: Held[], match: Match, pace: Pace): Promise<void> {
  let position = (match.tip?.position ?? -1) + 1;
  const passed: Entry[] = [];
  while (position < path.state.length && match.count < held.length) {
    const size = Math.min(PAGE_OBJECTS, 2 * (held.length - match.count));
    const page = withinBytes(await path.entries([[position, position + size]]));
    const bodyOf = await bodyReader(path, page);
    for (const entry of page) {
      if (pace.due) await pace.pause();
      const next = held[match.count];
      if (!next) return;
      if (await isSame(entry, next, bodyOf)) {
        if (isRedated(entry, next) && !wasChangedHere(entry))
          match.redated.push({ entry, held: next });
        match.entries.push(...passed.splice(0), entry);
        match.tip = entry;
        match.count += 1;
      } else if (isGatewayContext(entry) && !next.isAdjacent) passed.push(entry);
      else return;
    }
    position += page.length;
  }
}

/** Goes on along another branch that leaves the tip. Returns whether one agreed. */
async function turnOff(
  chain: ChainReader,
  held: Held[],
  match: Match,
  pace: Pace,
): Promise<boolean> {
  const { count } = match;
  const next = held[count]!;
  const bodyOf = await bodyReader(chain, []);
  for (const entry of await chain.successors(match.tip)) {
    const mayPass = isGatewayContext(entry) && !next.isAdjacent;
    if (!mayPass && !(await isSame(entry, next, bodyOf))) continue;
    await follow(await chain.branchOf(entry), held, match, pace);
    if (match.count > count) return true;
  }
  return false;
}

async function startingPoint(chain: ChainReader, id: string): Promise<Entry> {
  const [entry] = await chain.find([id]);
  if (entry) return entry;
  const message = `Chain "${chain.state.name}" no longer has the object "${id}", which these messages follow.`;
  throw new HintgateError('conflict', 'object_not_found', message);
}

/** The conversation starts after the object `after`, or else at the root. */
export async function matchOf(chain: ChainReader, held: Held[], after?: string): Promise<Match> {
  const start = after === undefined ? undefined : await startingPoint(chain, after);
  const match = noMatch(start);
  const pace = new Pace();
  await follow(start ? await chain.branchOf(start) : chain, held, match, pace);
  while (match.count < held.length && (await turnOff(chain, held, match, pace)));
  return match;
}
