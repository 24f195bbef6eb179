import { Exchange } from '@hintgate/doors/methods/exchange';
import { Invoker } from '@hintgate/doors/methods/invoker';
import { endsWithin, LOCAL_CALLER, type Logger } from '@hintgate/protocol';
import { countTokens } from '@hintgate/text/tokens';
import type { Core } from './core';

/** A database that takes longer than this goes on being read while requests are served. */
const LONGEST_MS = 5000;

/** It has the kinds of word for which ranking loads something: a number, a country and a date. */
const QUESTION = 'Which 5 customers in Germany placed the most orders last month?';

async function askInEachFormat(invoker: Invoker): Promise<void> {
  for (const format of ['json', 'text']) {
    const params = { question: QUESTION, context_hint: 'schema', format };
    await invoker.invoke('mcp.context', params, new Exchange('cli', LOCAL_CALLER));
  }
}

/**
 * Asks the databases a question, so that the first real one finds their tables read and indexed.
 * No other source is called, and nothing is logged or recorded. It never rejects.
 */
export async function warmUp({ engine }: Core, log: Logger): Promise<void> {
  // V8 compiles the tokenizer's pattern again for text beyond Latin-1, and at each one's second use.
  for (const text of [QUESTION, QUESTION, '…', '…']) countTokens(text);
  if (engine.databases.length === 0) return;
  const asking = askInEachFormat(new Invoker({ handlers: engine.handlers, observe() {}, log }));
  // A database that is down is reported by the requests that need it.
  await endsWithin(
    LONGEST_MS,
    asking.catch(() => {}),
  );
}
