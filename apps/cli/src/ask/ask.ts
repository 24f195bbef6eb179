import { LOCAL_CALLER, type ContextResult } from '@hintgate/protocol';
import type { ConfigOptions } from '@hintgate/runtime/config/load';
import { resultText } from '@hintgate/doors/mcp/context-tools';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { openGateway } from '@hintgate/runtime/open';

/** Starts a gateway for one context request. */
export async function askOnce(
  options: ConfigOptions,
  params: Record<string, unknown>,
): Promise<{ text: string; failed: boolean }> {
  const gateway = await openGateway({ ...options, metrics: false }, 'warn');
  try {
    const exchange = new Exchange('cli', LOCAL_CALLER);
    const result = (await gateway.invoker.invoke('mcp.context', params, exchange)) as ContextResult;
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
