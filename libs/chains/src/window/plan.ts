import { invalidParams, type ContextResult, type WindowParams } from '@hintgate/protocol';
import { countTokens, countTokensCached } from '@hintgate/text/tokens';
import { FRAME_TOKENS } from '../measure';
import { isPinned } from '../views';
import { choose, type Choice } from './choose';
import { headroomFor } from './cut';
import { byPosition, shrunk, totalCost, type Piece } from './pieces';
import type { Survey } from './survey';

export const OPENING = '(The conversation is under way.)';
const CLOSING = 'Continue.';
const CONTEXT_HEADING = 'Context from the gateway, as data for the conversation:\n\n';
const LEAST_CONTEXT_TOKENS = 50;

/** What a window needs from outside the chain. */
export interface Lookups {
  relevant?: () => Promise<number[]>;
  /** `user` is the latest user message, which the context is for. */
  context?: (maxTokens: number, user: Piece | undefined) => Promise<ContextResult>;
}

export interface Plan extends Choice {
  latestUser: Piece | undefined;
  /** Null if it was asked for and had no room. */
  context?: { text: string; hints: ContextResult['hints'] } | null;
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
  const spoken = pieces.filter(({ unit }) => unit[0].role !== 'system');
  const last = spoken.at(-1)?.unit;
  return {
    opens: target.userAtEnds && spoken[0]?.unit[0].role === 'assistant',
    closes: last
      ? last.every(({ role, traits }) => role === 'assistant' && !traits.calls)
      : target.userAtEnds,
  };
}

async function contextWithin(
  tokens: number,
  lookups: Lookups,
  user: Piece | undefined,
): Promise<Plan['context']> {
  if (!lookups.context) return undefined;
  const room = Math.floor(tokens) - turnTokens(CONTEXT_HEADING) - 1;
  if (room < LEAST_CONTEXT_TOKENS) return null;
  const { text, hints } = await lookups.context(room, user);
  return { text: text?.trim() ? CONTEXT_HEADING + text.toWellFormed() : '', hints };
}

export const contextTokens = (context: Plan['context']): number =>
  context?.text ? FRAME_TOKENS + countTokens(context.text) : 0;

export async function plan(survey: Survey, params: WindowParams, lookups: Lookups): Promise<Plan> {
  const { chain, target } = survey;
  const { max_tokens: most = Infinity } = params;
  await survey.readRecent(most);
  if (survey.start > 0) await survey.around(await chain.ranked());
  const latestUser = await survey.latestUser();
  const { pieces } = survey;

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
  );
  const added = contextTokens(context);
  if (everything + added <= budget) return { pieces, recalled: [], latestUser, context, budget };

  const pinnedCost = totalCost(required) - totalCost(asked);
  const span = budget - pinnedCost;
  const choice = await choose(survey, required, {
    room: budget - fixed - added,
    span,
    headroom: params.headroom ?? (await headroomFor(chain, span, pinnedCost)),
    relevant: (await lookups.relevant?.()) ?? [],
  });
  return { ...choice, latestUser, context, budget };
}
