import { LOCAL_CALLER, type ContextResult } from '@hintgate/protocol';
import type { ConfigOptions } from '@hintgate/runtime/config/load';
import { resultText } from '@hintgate/doors/mcp/context-tools';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { openGateway } from '@hintgate/runtime/open';
import { countTokens } from '@hintgate/text/tokens';
import { untilIndexed } from '../until-indexed';

/** A hint that needs no source succeeds with nothing, which must not hide that all the others failed. */
function hasFailed({ hints, text, context = {} }: ContextResult): boolean {
  const works = (name: string): boolean => ['ok', 'stale'].includes(hints[name]!.status);
  const isShown = (name: string): boolean =>
    text === undefined
      ? [context[name]].flat().length > 0
      : text.split('\n').some((line) => line.split(' (')[0] === `## ${name}`);
  const names = Object.keys(hints);
  return !names.every(works) && !names.filter(works).some(isShown);
}

/** Starts a gateway for one context request. */
export async function askOnce(
  options: ConfigOptions,
  params: Record<string, unknown>,
): Promise<{ text: string; failed: boolean }> {
  const gateway = await openGateway({ ...options, metrics: false, hasNoCallers: true }, 'warn');
  try {
    const { embeddings, sources } = gateway.config;
    const maySearch = !params.context_hint || /search/i.test(JSON.stringify(params.context_hint));
    await untilIndexed(
      { embeddings: params.question ? embeddings : undefined, sources: maySearch ? sources : [] },
      () => gateway.indexing(LOCAL_CALLER.tenant),
    );
    // This loads the vocabulary while the databases are being read.
    countTokens('Which');
    const exchange = new Exchange('cli', LOCAL_CALLER);
    const result = (await gateway.invoker.invoke('mcp.context', params, exchange)) as ContextResult;
    return {
      text: result.text === undefined ? JSON.stringify(result, null, 2) : resultText(result),
      failed: hasFailed(result),
    };
  } finally {
    await gateway.close();
  }
}
