import {
  invalidParams,
  WORDS_ALONE,
  type Body,
  type ChainParams,
  type ChainReader,
  type ContextResult,
  type WindowResult,
} from '@hintgate/protocol';
import type { Listings } from '../browse/listing';
import { withinBytes } from '../measure';
import { mapPaced } from '@hintgate/text/pace';
import { contentParts, textOf } from '../parts';
import { viewOf } from '../views';
import type { ChainLikeness } from './chain-vectors';
import { costOfCompacted, type CompactionCache } from './compactor';
import { explain } from './explain';
import { costOf, positionOf, type Piece } from './pieces';
import {
  closingOf,
  endsOf,
  OPENING,
  planWindow,
  turnTokens,
  type Lookups,
  type WindowPlan,
} from './plan';
import type { Recall } from './recall';
import { requestOf } from './request';
import { inSteps } from './steps';
import { Survey } from './survey';
import { isOwn, targetOf, type Target } from './target';
import { bindThinking } from './thinking';
import {
  loadTurns,
  reportMovedResults,
  type Member,
  type Repair,
  type StoredTurn,
  type Turn,
} from './turns';

type Params = ChainParams<'chain.render'>;

const LARGEST_WINDOW = { tokens: 20_000_000, bytes: 256 * 1024 * 1024 };

const NOTE_REPAIRS = {
  stubs: 'A note was added that says how to fetch what was shortened.',
  cut: 'A note was added on what was left out.',
  summary: 'A stored summary was added.',
};

export interface RenderServices {
  recall: Recall;
  /** Absent without embeddings. */
  likeness?: (question: string) => Promise<ChainLikeness>;
  compactions: CompactionCache;
  listings: Listings;
  /** Gateway context as text, for a question. */
  context: (question: string | undefined, maxTokens: number) => Promise<ContextResult>;
}

function tooLarge(): never {
  throw invalidParams(
    'window_too_large',
    'This window is too large to return. Give a lower max_tokens, or page through chain.get.',
  );
}

function lookupsFor(
  chain: ChainReader,
  { question, context_hint }: Params,
  services: RenderServices,
  repairs: Repair[],
): Lookups {
  const textIn = async (user: Piece | undefined): Promise<string | undefined> =>
    user && textOf(contentParts(((await chain.bodies(user.unit)) as [Body])[0].content));
  const relevantTo = async (asked: string): Promise<number[]> => {
    const { likeness, lack } = (await services.likeness?.(asked)) ?? {};
    if (lack) repairs.push({ kind: 'recall_by_words', message: `Recalled ${WORDS_ALONE[lack]}.` });
    return services.recall.relevant(chain, asked, likeness);
  };
  return {
    compactions: services.compactions,
    relevant: question ? () => relevantTo(question) : undefined,
    context: context_hint?.length
      ? async (maxTokens, user) => services.context(question ?? (await textIn(user)), maxTokens)
      : undefined,
  };
}

/** With no model named, the reader is taken to be the last one that spoke in this format. */
function withProducer(target: Target, members: Member[]): Target {
  if (target.model !== undefined || target.format === 'context') return target;
  const last = members.findLast(({ entry }) => entry.role === 'assistant' && isOwn(entry, target));
  return { ...target, model: last?.entry.traits.model };
}

/** Adds the user turns that the chain does not hold. Context goes late, where it spoils little of a cache. */
function withAddedTurns(
  stored: StoredTurn[],
  { pieces, notes, latestUser, context }: WindowPlan,
  survey: Survey,
  params: Params,
  repairs: Repair[],
): Turn[] {
  const turns: Turn[] = [...stored];
  const { opens, closes } = endsOf(pieces, survey);
  const closing = closes && closingOf(survey, params);
  const insert = (turn: Turn, isAfter: (position: number) => boolean): void => {
    const at = turns.findIndex(
      (each) => each.kind === 'stored' && isAfter(each.members[0].entry.position),
    );
    turns.splice(at < 0 ? turns.length : at, 0, turn);
  };
  for (const { text, after, tells } of notes) {
    insert({ kind: 'note', text }, (position) => position > after);
    repairs.push({ kind: 'gateway_note', message: NOTE_REPAIRS[tells] });
  }
  if (context.state === 'found' && context.text) {
    const asked = latestUser ? positionOf(latestUser) : Infinity;
    insert({ kind: 'context', text: context.text }, (position) => position >= asked);
  }
  if (context.state === 'no_room')
    repairs.push({ kind: 'context_dropped', message: 'max_tokens left no room for context_hint.' });
  if (opens) {
    const at = turns.findIndex(
      (turn) => turn.kind !== 'stored' || turn.members[0].entry.role !== 'system',
    );
    turns.splice(at, 0, { kind: 'opening', text: OPENING });
    const message = 'A user turn was added, since this provider needs one first.';
    repairs.push({ kind: 'opening_turn', message });
  }
  if (closing) {
    turns.push({ kind: 'closing', text: closing });
    const message = 'A user turn was added, so that the request does not end with the assistant.';
    repairs.push({ kind: 'closing_turn', message });
  }
  return turns;
}

/** What the plan set aside for these objects and they did not take. */
function unspent(members: Member[], planned: Target, target: Target): number {
  return members.reduce((total, { entry, cap, unbound }) => {
    const reserved = cap ?? costOf(entry, planned);
    return total + reserved - costOf(entry, target) + (unbound ? (entry.traits.reasoning ?? 0) : 0);
  }, 0);
}

export async function render(
  chain: ChainReader,
  params: Params,
  services: RenderServices,
): Promise<WindowResult> {
  const { max_tokens } = params;
  if (max_tokens === undefined && chain.state.total > LARGEST_WINDOW.tokens) tooLarge();
  const view = await viewOf(chain, params);
  const survey = new Survey(chain, { ...view, reader: view.reader ?? [] }, targetOf(params));
  const { pace } = survey;
  const repairs: Repair[] = [];
  const planned = await planWindow(survey, params, lookupsFor(chain, params, services, repairs));
  const { pieces, recalled, notes, latestUser, budget } = planned;
  const context = planned.context.state === 'found' ? planned.context : undefined;
  const chosen = pieces.flatMap(({ unit }) => unit);
  if (withinBytes(chosen, LARGEST_WINDOW.bytes).length < chosen.length) tooLarge();

  if (pace.due) await pace.pause();
  const stored = await loadTurns(survey, pieces, repairs);
  reportMovedResults(inSteps(stored, survey.target), repairs);
  const members = stored.flatMap((turn) => turn.members);
  if (pace.due) await pace.pause();
  const target = withProducer(survey.target, members);
  const turns = inSteps(withAddedTurns(stored, planned, survey, params, repairs), target);
  const contextAt = context?.text && latestUser ? latestUser.unit[0].position : Infinity;
  const addedAt = Math.min(contextAt, ...notes.map(({ after }) => after + 1));
  const input_digest = await bindThinking(turns, survey, target, addedAt);
  const request = await requestOf(turns, target, repairs, pace);
  const ends = turns.reduce(
    (total, turn) =>
      total + (turn.kind === 'opening' || turn.kind === 'closing' ? turnTokens(turn.text) : 0),
    0,
  );
  const tokens =
    costOfCompacted(planned) -
    unspent(members, survey.target, target) +
    (context?.tokens ?? 0) +
    ends;
  const positions = new Set<number>();
  const included = await mapPaced(
    members,
    ({ entry }) => {
      positions.add(entry.position);
      return entry.id;
    },
    pace,
  );
  const summaries = notes.flatMap(({ summary }) =>
    summary ? { from: summary.from, to: summary.to } : [],
  );
  const namedDrops =
    params.report_limit ?? (max_tokens === undefined ? chain.state.length : undefined);
  const drops = await survey.drops(positions, namedDrops);
  return {
    request,
    tokens,
    margin:
      max_tokens && Math.min(target.margin, Math.round(100 - (100 * budget) / max_tokens) / 100),
    included,
    recalled: params.question
      ? recalled.flatMap(({ unit }) => unit.map(({ id }) => id))
      : undefined,
    summaries: summaries.length > 0 ? summaries : undefined,
    ...drops,
    repairs,
    explanation: params.explain
      ? await explain(survey, services.listings, planned, turns, drops.dropped)
      : undefined,
    hints: context?.hints,
    head: chain.state.head,
    input_digest,
  };
}
