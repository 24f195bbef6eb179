import { type BranchSummary, type ChainFormat, type ResultOf } from '@hintgate/protocol';
import { transcriptOf } from '@hintgate/chains/transcript';
import { readConversations } from '../chain/chains-file';
import { importConversations } from '../chain/chains-import';
import type { CallChains } from '../chain/chains-local';

export interface ChainOptions {
  scope: string;
  tenant: string;
  format: ChainFormat;
  chain?: string;
  model?: string;
  to?: string;
  tree?: boolean;
}

type Action = (call: CallChains, options: ChainOptions, argument: string) => Promise<void>;

/** Stored text must not steer the terminal. */
function print(text: string): void {
  console.log(text.replaceAll('\r\n', '\n').replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD'));
}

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
}: BranchSummary): string {
  const origin = parent
    ? ` of ${parent.chain_id}#${parent.branch} after ${from_id ?? 'nothing'}`
    : '';
  return `${chain_id}#${branch}\t${length} objects\t${current ? 'current' : 'kept'}\t${cause}${origin}`;
}

const list: Action = async (call, { scope }) => {
  let cursor: string | undefined;
  do {
    const page = await call('chain.list', { scope_id: scope, cursor });
    for (const { chain_id, length, updated_at } of page.chains)
      print(`${chain_id}\t${length} objects\t${updated_at}`);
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

const exportChain: Action = async (call, options, chain_id) => {
  const { format, model, scope } = options;
  if (format === 'context') {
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
