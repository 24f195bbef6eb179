import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { HintgateError, type ChainFormat } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import type { Conversation } from './chains-file';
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

/** Makes one chain, or takes up what a killed import left of it. A new chain is added to `made`. */
async function importOne(
  call: CallChains,
  { chain_id: named, metadata = {}, messages }: Conversation,
  { scope: scope_id, format, model }: ImportOptions,
  made: string[],
): Promise<string> {
  const idempotency_key = `import ${digest([format, model])}`;
  const fill = async (chain_id: string, parent_id?: string): Promise<string> => {
    const params = { chain_id, scope_id, messages, format, model, idempotency_key, parent_id };
    return `${chain_id}\t${(await call('chain.append', params)).ids.length} objects`;
  };
  try {
    const { chain_id } = await call('chain.create', { chain_id: named, scope_id, metadata });
    made.push(chain_id);
    return await fill(chain_id);
  } catch (exists) {
    if (named === undefined || !hasReason(exists, 'chain_exists')) throw exists;
    const found = await call('chain.get', { chain_id: named, scope_id, limit: 1 });
    if (!isDeepStrictEqual(found.metadata, metadata)) throw exists;
    return fill(named, found.length > 0 ? NO_OBJECT : undefined).catch((error: unknown) => {
      throw hasReason(error, 'stale_parent', 'idempotency_key_reused') ? exists : error;
    });
  }
}

function located(error: unknown, where: string): unknown {
  if (!(error instanceof HintgateError)) return error;
  const message = `${where}: ${error.message.replace('`format`', '--format')}`;
  return new HintgateError(error.kind, error.reason, message);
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
