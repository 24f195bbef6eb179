import {
  type BranchSummary,
  type ChainFormat,
  type ContextObject,
  type ResultOf,
} from '@hintgate/protocol';
import { markdownOf } from '@hintgate/chains/markdown';
import { transcriptOf } from '@hintgate/chains/transcript';
import { Pace } from '@hintgate/text/pace';
import { countTokensPaced } from '@hintgate/text/tokens';
import { readConversations } from '../chain/chains-file';
import { importConversations } from '../chain/chains-import';
import type { CallChains } from '../chain/chains-local';
import { printable } from '../stdout';

export interface ChainOptions {
  scope: string;
  tenant: string;
  format: ChainFormat;
  chain?: string;
  model?: string;
  to?: string;
  tree?: boolean;
  maxTokens?: number;
}

type Action = (call: CallChains, options: ChainOptions, argument: string) => Promise<void>;

const print = (text: string): void => console.log(printable(text));

const printJson = (value: unknown): void => console.log(JSON.stringify(value, null, 2));

async function* pagesOf(
  call: CallChains,
  { scope, to }: ChainOptions,
  chain_id: string,
): AsyncGenerator<ResultOf<'chain.get'>> {
  let cursor: string | undefined;
  do {
    const page = await call('chain.get', { chain_id, scope_id: scope, id: to, cursor });
    yield page;
    ({ cursor } = page);
  } while (cursor);
}

function branchLine({
  chain_id,
  branch,
  cause,
  current,
  parent,
  from_id,
  length,
  left_out = 0,
}: BranchSummary): string {
  const origin = parent
    ? ` of ${parent.chain_id}#${parent.branch} after ${from_id ?? 'nothing'}`
    : '';
  return `${chain_id}#${branch}\t${length - left_out} objects\t${current ? 'current' : 'kept'}\t${cause}${origin}`;
}

const list: Action = async (call, { scope }) => {
  let cursor: string | undefined;
  do {
    const page = await call('chain.list', { scope_id: scope, cursor });
    for (const { chain_id, length, left_out = 0, updated_at } of page.chains)
      print(`${chain_id}\t${length - left_out} objects\t${updated_at}`);
    if (page.chains.length === 0) console.error(`Scope "${scope}" has no chains.`);
    ({ cursor } = page);
  } while (cursor);
};

const show: Action = async (call, options, chain_id) => {
  if (options.tree) {
    const { branches } = await call('chain.tree', { chain_id, scope_id: options.scope });
    return print(branches.map(branchLine).join('\n'));
  }
  for await (const { objects } of pagesOf(call, options, chain_id)) print(transcriptOf(objects));
};

/** Headings and quotation marks take tokens too, so the window is made smaller until all fits. */
const exportMarkdown: Action = async (call, { model, scope, maxTokens }, chain_id) => {
  for (let budget = maxTokens; ;) {
    const {
      request,
      tokens,
      margin = 0,
    } = await call('chain.render', {
      chain_id,
      scope_id: scope,
      model,
      max_tokens: budget,
      headroom: 0,
    });
    const text = markdownOf(request.messages as unknown as ContextObject[]);
    const over = budget && (await countTokensPaced(text, new Pace())) - maxTokens! * (1 - margin);
    if (!over || over < 0) return print(text);
    budget = Math.max(1, Math.floor(Math.min(budget!, tokens / (1 - margin)) - over));
  }
};

const exportChain: Action = async (call, options, chain_id) => {
  const { format, model, scope, maxTokens } = options;
  if ((format as string) === 'markdown') return exportMarkdown(call, options, chain_id);
  if (format === 'context' && maxTokens === undefined) {
    const pages = [];
    for await (const page of pagesOf(call, options, chain_id)) pages.push(page);
    return printJson({
      chain_id,
      metadata: pages[0]?.metadata,
      objects: pages.flatMap(({ objects }) => objects),
    });
  }
  const window = await call('chain.render', {
    chain_id,
    scope_id: scope,
    format,
    model,
    max_tokens: maxTokens,
    headroom: 0,
    continue_with: false,
  });
  printJson(window.request);
  for (const { id, reason } of window.dropped) console.error(`${id}: left out (${reason})`);
  for (const { id = chain_id, message } of window.repairs) console.error(`${id}: ${message}`);
};

const importFile: Action = async (call, options, file) => {
  const conversations = await readConversations(file, options.chain);
  print((await importConversations(call, conversations, options)).join('\n'));
};

export const actions = { list, show, import: importFile, export: exportChain };
