import { existsSync } from 'node:fs';
import { invalidParams, LOCAL_CALLER, type ContextResult } from '@hintgate/protocol';
import type { ConfigOptions } from '../config/load';
import { resultText } from '../mcp/context-tools';
import { newRequestId, type Exchange } from '../methods/invoker';
import { openGateway } from '../open';

const isWord = (text: string): boolean => /^[\p{L}\p{N}'?]+$/u.test(text);

const isSource = (text: string): boolean =>
  /^(?:postgres(?:ql)?|mysql|mariadb):\/\/\S*$/i.test(text) || (!isWord(text) && existsSync(text));

/** These slips would be answered from the demo, or reported as a missing SQLite file. */
function checkArguments(question: string, [first]: string[]): void {
  if (isSource(question)) {
    throw invalidParams(
      'bad_source',
      'The question comes first, and then the sources: ask "Who ordered most?" shop.db',
    );
  }
  if (first !== undefined && isWord(question) && isWord(first) && !existsSync(first)) {
    throw invalidParams(
      'bad_source',
      `There is no file or folder "${first}". If it is part of the question, put the question in quotes.`,
    );
  }
}

/** Starts a gateway for one context request. */
export async function askOnce(
  options: ConfigOptions,
  params: Record<string, unknown>,
): Promise<{ text: string; failed: boolean }> {
  checkArguments(String(params.question), options.sources ?? []);
  const gateway = await openGateway(options, 'warn');
  try {
    const exchange: Exchange = {
      id: newRequestId(),
      door: 'cli',
      caller: LOCAL_CALLER,
      deadlines: [],
    };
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
