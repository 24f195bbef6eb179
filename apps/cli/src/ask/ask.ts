import { LOCAL_CALLER, type ContextResult } from '@hintgate/protocol';
import type { ConfigOptions } from '@hintgate/runtime/config/load';
import { resultText } from '@hintgate/doors/mcp/context-tools';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { openGateway } from '@hintgate/runtime/open';
import { countTokens } from '@hintgate/text/tokens';
import { untilEmbedded } from '../until-embedded';

/** A server can answer from a part of a folder and go on reading it, but this command has one answer to give. */
const FOLDER_TIMEOUT_MS = 60_000;

/** Starts a gateway for one context request. */
export async function askOnce(
  options: ConfigOptions,
  params: Record<string, unknown>,
): Promise<{ text: string; failed: boolean }> {
  const gateway = await openGateway({ ...options, metrics: false }, 'warn');
  try {
    if (params.question)
      await untilEmbedded(gateway.config, () => gateway.indexing(LOCAL_CALLER.tenant));
    // This loads the vocabulary while the databases' readers are still starting.
    countTokens('Which');
    const exchange = new Exchange('cli', LOCAL_CALLER);
    const hasFolder = gateway.config.sources.some(({ info }) => info.type === 'files');
    const asked = hasFolder
      ? { ...params, timeout_ms: params.timeout_ms ?? FOLDER_TIMEOUT_MS }
      : params;
    const result = (await gateway.invoker.invoke('mcp.context', asked, exchange)) as ContextResult;
    const reports = Object.values(result.hints);
    return {
      text: result.text === undefined ? JSON.stringify(result, null, 2) : resultText(result),
      failed:
        reports.length > 0 && reports.every(({ status }) => !['ok', 'stale'].includes(status)),
    };
  } finally {
    await gateway.close();
  }
}
