import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { HintgateError, type ChainFormat } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { located, type Conversation } from './chains-file';
import type { CallChains } from './chains-local';

interface ImportOptions {
  scope: string;
  format: ChainFormat;
  model?: string;
}

/** As a `parent_id`, it lets an append return an earlier receipt, and never add anything. */
const NO_OBJECT = '\u0001no object';

const hasReason = (error: unknown, ...reasons: string[]): boolean =>
  error instanceof HintgateError && reasons.includes(error.reason);

/** Claude's thinking followed a system prompt and tools that no agent's file holds, so no window repeats its input. */
const CONVERTED = { format: 'context', input_digest: 'imported' } as const;

/** Appends each branch that has no receipt yet. `isTaken` means that the chain has objects already. */
async function appendRuns(
  call: CallChains,
  chain_id: string,
  { runs, isConverted }: Conversation,
  { scope: scope_id, format, model }: ImportOptions,
  isTaken: boolean,
): Promise<string> {
  const chain = { chain_id, scope_id };
  const key = `import ${digest([format, model])}`;
  let ids: string[] = [];
  let isUnfinished = !isTaken;
  for (const [index, { after, messages }] of runs.entries()) {
    const append = async (parent_id?: string): Promise<void> => {
      const idempotency_key = index === 0 ? key : `${key} ${index}`;
      const params = { ...chain, messages, format, model, idempotency_key, parent_id };
      ids = ids.concat(
        (await call('chain.append', isConverted ? { ...params, ...CONVERTED } : params)).ids,
      );
    };
    // The current branch may end at an object that an earlier one brought.
    const addsNothing = index > 0 && Array.isArray(messages) && messages.length === 0;
    if (!isUnfinished && !addsNothing) {
      await append(NO_OBJECT).catch((error: unknown) => {
        if (index === 0 || !hasReason(error, 'stale_parent')) throw error;
        isUnfinished = true;
      });
      if (!isUnfinished) continue;
    }
    // A chain that has grown since it was imported stays where it is.
    if (!isUnfinished && (await call('chain.get', { ...chain, limit: 1 })).head !== ids.at(-1))
      continue;
    if (after !== undefined) await call('chain.rollback', { ...chain, to: ids[after]! });
    if (!addsNothing) await append();
  }
  return `${chain_id}\t${ids.length} objects${runs.length > 1 ? ` in ${runs.length} branches` : ''}`;
}

/** Makes one chain, or takes up what a killed import left of it. A new chain is added to `made`. */
async function importOne(
  call: CallChains,
  conversation: Conversation,
  options: ImportOptions,
  made: string[],
): Promise<string> {
  const { chain_id: named, metadata = {} } = conversation;
  const { scope: scope_id } = options;
  try {
    const { chain_id } = await call('chain.create', { chain_id: named, scope_id, metadata });
    made.push(chain_id);
    return await appendRuns(call, chain_id, conversation, options, false);
  } catch (exists) {
    if (named === undefined || !hasReason(exists, 'chain_exists')) throw exists;
    const found = await call('chain.get', { chain_id: named, scope_id, limit: 1 });
    if (!isDeepStrictEqual(found.metadata, metadata)) throw exists;
    return appendRuns(call, named, conversation, options, found.length > 0).catch(
      (error: unknown) => {
        throw hasReason(error, 'stale_parent', 'idempotency_key_reused') ? exists : error;
      },
    );
  }
}

/**
 * Imports all the conversations, and gives a line for each. A fault or Ctrl-C undoes what this run
 * made. A process that is killed can undo nothing, so running it again finishes the job.
 */
export async function importConversations(
  call: CallChains,
  conversations: Conversation[],
  options: ImportOptions,
): Promise<string[]> {
  const made: string[] = [];
  const lines: string[] = [];
  const interrupted = new AbortController();
  const message = 'The import was stopped, and the chains that it made were removed.';
  const stop = (): void => interrupted.abort(new HintgateError('cancelled', 'cancelled', message));
  process.once('SIGINT', stop).once('SIGTERM', stop);
  try {
    for (const conversation of conversations) {
      const line = await importOne(call, conversation, options, made).catch((error: unknown) => {
        throw located(error, conversation.where);
      });
      lines.push(line);
      // Signals are delivered only between turns of the event loop.
      await nextTurn();
      interrupted.signal.throwIfAborted();
    }
    return lines;
  } catch (error) {
    for (const chain_id of made) await call('chain.delete', { chain_id, scope_id: options.scope });
    throw error;
  } finally {
    process.off('SIGINT', stop).off('SIGTERM', stop);
  }
}
