import { randomUUID } from 'node:crypto';
import { Deadline, type Call, type ChainParams } from '@hintgate/protocol';
import { contextFor, type ChainServices } from '../handlers';
import { CONTEXT_HEADING } from '../window/plan';
import { CONTEXT_ID, heldOf, type Held } from './match';
import { usersWordsIn } from './notices';

/** The most of a window that one turn's gateway context may take. */
const CONTEXT_SHARE = 0.25;

/** Hints get half of the time that is left, so that a slow one costs only itself. */
async function contextOf(
  user: Held,
  services: ChainServices,
  params: ChainParams<'chain.render'>,
  call: Call,
): Promise<Held[]> {
  const room = Math.ceil((params.max_tokens ?? Infinity) * CONTEXT_SHARE);
  const question = usersWordsIn(user) || undefined;
  const deadline = new Deadline(Math.ceil(call.deadline.remainingMs / 2));
  call.deadline.onAbort((reason) => deadline.abort(reason));
  const find = contextFor(services, params, { ...call, deadline });
  const { text } = await find(question, room).finally(() => deadline.release());
  if (!text?.trim()) return [];
  const context = heldOf({
    role: 'user',
    body: { content: CONTEXT_HEADING + text.toWellFormed() },
    settings: { id: CONTEXT_ID + randomUUID().slice(-12), metadata: { notice: 'context' } },
  });
  return [context];
}

/**
 * Context is stored before the user turn that it was found for. Later calls then repeat it in the
 * same place, and so begin as the provider's prompt cache expects.
 */
export async function withContext(
  held: Held[],
  countStored: () => Promise<number>,
  services: ChainServices,
  params: ChainParams<'chain.render'>,
  call: Call,
): Promise<Held[]> {
  const at = held.findLastIndex((each) => each.role === 'user' && !each.body.native?.joins);
  const user = held[at];
  const isNewTurn = at === held.findLastIndex(({ role }) => role !== 'system');
  if (!user || (!isNewTurn && (!params.context_hint || (await countStored()) > at))) return held;
  const context = params.context_hint ? await contextOf(user, services, params, call) : [];
  const turn = [...context, user].map(({ role, likeness, body, settings }): Held => ({
    role,
    likeness,
    body,
    settings,
    isAdjacent: true,
  }));
  return held.toSpliced(at, 1, ...turn);
}
