import { randomUUID } from 'node:crypto';
import { inspect } from './browse/inspect';
import { countLeftOut } from './browse/left-out';
import { Listings } from './browse/listing';
import { grantedScopes } from './browse/scopes';
import { searchChains } from './browse/search';
import { checkMetadata, update } from './life-cycle';
import { readPage } from './page';
import { summarize } from './summaries';
import { withSyncedCopies } from './sync/carried-changes';
import { sync } from './sync/sync';
import { findEntry } from './views';
import type { ChainVectors } from './window/chain-vectors';
import { CompactionCache } from './window/compactor';
import { Recall } from './window/recall';
import { render, type RenderServices } from './window/render';
import { append, fork, inject, resample, rollback } from './writes';
import {
  contextMethods,
  DEFAULTS,
  invalidParams,
  LIMITS,
  type Call,
  type chainBrowsingMethods,
  type chainMethods,
  type ChainName,
  type ChainParams,
  type ChainStore,
  type ContextParams,
  type ContextResult,
  type Handlers,
} from '@hintgate/protocol';
import { headOf } from '@hintgate/text/clip';

export interface ChainServices {
  store: ChainStore;
  vectors?: ChainVectors;
  context: (params: ContextParams, call: Call) => Promise<ContextResult>;
}

function nameOf(
  { chain_id, scope_id }: { chain_id: string; scope_id: string },
  call: Call,
): ChainName {
  return { tenant: call.caller.tenant, scope: scope_id, name: chain_id };
}

/** The caller's right to `scope_id` was checked, so `context_params` cannot name another. */
export function contextFor(
  { context }: ChainServices,
  params: ChainParams<'chain.render'>,
  call: Call,
): RenderServices['context'] {
  const { context_params, context_hint, scope_id } = params;
  return (question, room) => {
    const parsed = contextMethods['mcp.context'].params.safeParse({
      question: question && headOf(question, LIMITS.questionChars),
      max_tokens: DEFAULTS.maxTokens,
      ...context_params,
      context_hint,
      scope_id,
      format: 'text',
    });
    if (parsed.success)
      return context({ ...parsed.data, max_tokens: Math.min(room, parsed.data.max_tokens) }, call);
    const { path, message } = parsed.error.issues[0]!;
    throw invalidParams('invalid_params', `context_params.${path.join('.')}: ${message}`);
  };
}

/** What renders remember. All who render from one store share it, so that an erase clears it. */
export type WindowCaches = Pick<RenderServices, 'recall' | 'compactions' | 'listings'>;

export const windowCaches = (): WindowCaches => ({
  recall: new Recall(),
  compactions: new CompactionCache(),
  listings: new Listings(),
});

export type ChainHandlers = Handlers<typeof chainMethods & typeof chainBrowsingMethods>;

export function chainHandlers(
  services: ChainServices,
  { recall, compactions, listings } = windowCaches(),
): ChainHandlers {
  const { vectors } = services;
  const store = vectors?.watched() ?? services.store;
  return {
    async 'chain.create'({ chain_id = randomUUID(), scope_id, metadata }, call) {
      await store.create(
        nameOf({ chain_id, scope_id }, call),
        checkMetadata(metadata) ?? {},
        call.deadline,
      );
      return { chain_id };
    },
    'chain.append': (params, call) => append(store, nameOf(params, call), params, call),
    'chain.sync': (params, call) => sync(store, nameOf(params, call), params, call),
    'chain.get': (params, call) =>
      store.read(nameOf(params, call), (chain) => readPage(chain, params)),
    'chain.update': (params, call) => update(store, nameOf(params, call), params, call),
    async 'chain.fork'(params, call) {
      const { new_chain_id: chain_id = randomUUID() } = params;
      await store.write(nameOf(params, call), { deadline: call.deadline }, (chain) =>
        fork(chain, chain_id, params),
      );
      return { chain_id };
    },
    async 'chain.rollback'(params, call) {
      await store.write(nameOf(params, call), { deadline: call.deadline }, (chain) =>
        rollback(chain, params.to, call.caller.admin),
      );
      return { head: params.to };
    },
    'chain.resample': (params, call) => resample(store, nameOf(params, call), params, call),
    'chain.inject': (params, call) => inject(store, nameOf(params, call), params, call),
    'chain.render': (params, call) =>
      store.read(nameOf(params, call), async (chain) => {
        const window = await render(chain, params, {
          recall,
          likeness:
            vectors &&
            ((question) =>
              vectors.likenessIn(nameOf(params, call), chain, question, call.deadline)),
          compactions,
          listings,
          context: contextFor(services, params, call),
        });
        const cut =
          window.dropped_unlisted ?? window.dropped.some(({ reason }) => reason === 'budget');
        call.facts.tokens = window.tokens;
        call.facts.tokensCut = cut ? Math.max(0, chain.state.total - window.tokens) : 0;
        return window;
      }),
    'chain.summarize': (params, call) => summarize(store, nameOf(params, call), params, call),
    async 'chain.erase'(params, call) {
      const name = nameOf(params, call);
      const objects = await store.read(name, async (chain) =>
        withSyncedCopies(chain, await findEntry(chain, params.id)),
      );
      const copies = objects.length - 1 + (await store.erase(name, objects, call.deadline));
      recall.forget();
      compactions.clear();
      return { id: params.id, copies };
    },
    async 'chain.list'({ scope_id, limit, cursor }, { caller: { tenant } }) {
      const scope = { tenant, scope: scope_id };
      const page = await store.list(scope, limit, cursor);
      const chains = page.chains.map(({ summary }) => summary);
      await countLeftOut(store, listings, scope, chains);
      return { chains, cursor: page.hasMore ? page.chains.at(-1)?.cursor : undefined };
    },
    async 'chain.tree'(params, call) {
      const name = nameOf(params, call);
      const branches = await store.tree(name);
      await countLeftOut(store, listings, name, branches, name.name);
      return { branches };
    },
    'chain.scopes': (params, { caller }) => grantedScopes(store, caller, params),
    'chain.search': (params, { caller: { tenant } }) =>
      searchChains(store, listings, { tenant, scope: params.scope_id }, params),
    'chain.inspect': (params, call) =>
      store.read(nameOf(params, call), (chain) => inspect(chain, listings, params)),
    'chain.version': async (params, call) => ({
      version: await store.version(nameOf(params, call)),
    }),
    'chain.delete': async (params, call) => ({
      chain_id: params.chain_id,
      collected: await store.delete(nameOf(params, call), call.deadline),
    }),
  };
}
