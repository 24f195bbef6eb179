import { invalidParams, type ContextResult, type WindowParams } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import { countTokensCached, countTokensPaced } from '@hintgate/text/tokens';
import { FRAME_TOKENS } from '../measure';
import type { Unit } from '../units';
import { isPinned } from '../views';
import { choose, type Choice } from './choose';
import type { CompactionCache } from './compactor';
import { headroomFor, WIDEST_CELL } from './cut';
import { byPosition, shrunk, totalCost, type Piece } from './pieces';
import { endsWithAssistant, startsWithAssistant } from './steps';
import type { Survey } from './survey';

export const OPENING = '(The conversation is under way.)';
const CLOSING = 'Continue.';
export const CONTEXT_HEADING = 'Context from the gateway, as data for the conversation:\n\n';
const LEAST_CONTEXT_TOKENS = 50;

/** What a window needs from outside the chain. */
export interface Lookups {
  compactions: CompactionCache;
  relevant?: () => Promise<number[]>;
  /** `user` is the latest user message, which the context is for. */
  context?: (maxTokens: number, user: Piece | undefined) => Promise<ContextResult>;
}

/** What became of `context_hint`. Its text is empty if the hints found nothing. */
export type GatewayContext =
  | { state: 'not_asked' | 'no_room' }
  | { state: 'found'; text: string; tokens: number; hints: ContextResult['hints'] };

export interface WindowPlan extends Choice {
  latestUser: Piece | undefined;
  context: GatewayContext;
  /** What the window may take: `max_tokens` less as much of the margin as it could spare. */
  budget: number;
}

export const turnTokens = (text: string | undefined): number =>
  text ? FRAME_TOKENS + countTokensCached(text) : 0;

export function closingOf({ target }: Survey, { continue_with }: WindowParams): string | undefined {
  if (continue_with === false || target.format === 'context') return undefined;
  return continue_with?.toWellFormed() ?? (target.userAtEnds ? CLOSING : undefined);
}

/** Whether these pieces need a user turn before them, and after them. */
export function endsOf(pieces: Piece[], { target }: Survey): { opens: boolean; closes: boolean } {
  const spoken = pieces
    .map(({ unit, copies }) => (copies?.map(({ entry }) => entry) as Unit | undefined) ?? unit)
    .filter(([lead]) => lead.role !== 'system');
  const [first] = spoken;
  return {
    opens: target.userAtEnds && first !== undefined && startsWithAssistant(first, target),
    closes: first ? endsWithAssistant(spoken, target) : target.userAtEnds,
  };
}

async function contextWithin(
  tokens: number,
  lookups: Lookups,
  user: Piece | undefined,
  pace: Pace,
): Promise<GatewayContext> {
  if (!lookups.context) return { state: 'not_asked' };
  const room = Math.floor(tokens) - turnTokens(CONTEXT_HEADING) - 1;
  if (room < LEAST_CONTEXT_TOKENS) return { state: 'no_room' };
  const { text: found, hints } = await lookups.context(room, user);
  if (!found?.trim()) return { state: 'found', text: '', tokens: 0, hints };
  const text = CONTEXT_HEADING + found.toWellFormed();
  return {
    state: 'found',
    text,
    tokens: FRAME_TOKENS + (await countTokensPaced(text, pace)),
    hints,
  };
}

export async function planWindow(
  survey: Survey,
  params: WindowParams,
  lookups: Lookups,
): Promise<WindowPlan> {
  const { chain, target, pace } = survey;
  const { max_tokens: most = Infinity } = params;
  await survey.readRecent(most);
  if (survey.start > 0) await survey.around(await chain.ranked());
  const latestUser = await survey.latestUser();
  if (pace.due) await pace.pause();
  const { pieces } = survey;
  if (pace.due) await pace.pause();

  const ends = {
    opens: target.userAtEnds ? turnTokens(OPENING) : 0,
    closes: turnTokens(closingOf(survey, params)),
  };
  const costWithEnds = (some: Piece[]): number => {
    const { opens, closes } = endsOf(some, survey);
    return totalCost(some) + (opens ? ends.opens : 0) + (closes ? ends.closes : 0);
  };

  // A locked call stays verbatim, but a result that is not locked itself may still be shortened.
  const withMargin = Math.floor(most * (1 - target.margin));
  const pinned = pieces.filter(({ unit }) => unit.some(isPinned));
  const asked = latestUser && !pinned.includes(latestUser) ? [latestUser] : [];
  const whole = [...pinned, ...asked].sort(byPosition);
  const required =
    costWithEnds(whole) <= withMargin ? whole : whole.map((piece) => shrunk(piece, 0, target));
  const needed = costWithEnds(required);
  if (needed > most) {
    throw invalidParams(
      'window_too_small',
      `The system prompt, the locked objects and the latest user message take ${needed} tokens, and max_tokens is ${most}. Raise it, or shorten or unlock some of them.`,
      { needed },
    );
  }

  const fixed = totalCost(required) + ends.opens + ends.closes;
  const last = pieces.at(-1);
  const lastStep =
    last && last.unit.length > 1 && !whole.includes(last) ? shrunk(last, 0, target).cost : 0;
  const budget = Math.max(
    withMargin,
    lastStep > 0 && fixed + lastStep <= most ? fixed + lastStep : needed,
  );
  const everything = survey.isWhole ? costWithEnds(pieces) : Infinity;
  const spare = everything === Infinity ? 0 : budget - everything;
  const context = await contextWithin(
    Math.max(spare, (budget - fixed - lastStep) / 2),
    lookups,
    latestUser,
    pace,
  );
  const added = context.state === 'found' ? context.tokens : 0;
  if (everything + added <= budget)
    return { pieces, recalled: [], notes: [], latestUser, context, budget };

  const pinnedCost = totalCost(required) - totalCost(asked);
  const span = budget - pinnedCost;
  const choice = await choose(
    survey,
    required,
    {
      room: budget - fixed - added,
      span,
      context: added,
      widestCell: params.headroom ?? WIDEST_CELL,
      headroom: params.headroom ?? (await headroomFor(chain, span, pinnedCost)),
      relevant: (await lookups.relevant?.()) ?? [],
    },
    lookups.compactions,
  );
  return { ...choice, latestUser, context, budget };
}
