import type { ChainVectors } from '@hintgate/chains/window/chain-vectors';
import type { Database } from '@hintgate/engine/database/database';
import type { Engine } from '@hintgate/engine/engine';
import type { ChainHandlers } from '@hintgate/chains/handlers';
import type { UpkeepHandlers } from '@hintgate/engine/upkeep/handlers';
import {
  endsWithin,
  messageOf,
  type Call,
  type Embeddings,
  type Logger,
  type VectorSet,
} from '@hintgate/protocol';
import type { Config } from './config/load';
import { removeVectorSets } from './embeddings';

const FIRST_MS = 5000;
const SWEEP_MS = 60_000;
/** A database that this config never had may be that of another which shares the data folder. */
const UNCLAIMED_MS = 30 * 24 * 60 * 60 * 1000;

export interface VectorUpkeep {
  /** For a config that was applied whole: removes the vectors of databases that only the last such had. */
  dropRemoved(): Promise<void>;
  close(): void;
}

function ownerOf(set: VectorSet, databases: readonly Database[]): Database | undefined {
  if (set.kind === 'chain') return undefined;
  return databases.find(
    ({ name, source }) => name === set.source && source.info.identity === set.identity,
  );
}

/** Removes the vectors of databases that are gone, and of what others have deleted from the store. */
export function startVectorUpkeep(
  embeddings: Embeddings,
  engine: Engine,
  chains: ChainVectors,
  log: Logger,
): VectorUpkeep {
  const noteFault = (error: unknown): void =>
    log.debug({ error: messageOf(error) }, 'Upkeep of vectors was put off');
  async function dropOwnerless(
    isDue: (set: VectorSet) => boolean,
    unchangedMs?: number,
  ): Promise<void> {
    for (const kind of ['tables', 'knowledge'] as const)
      for (const set of await embeddings.stored(kind, unchangedMs))
        if (isDue(set) && !ownerOf(set, engine.databases)) await embeddings.replace(set, []);
  }
  async function sweep(): Promise<void> {
    await chains.sweep();
    await dropOwnerless(() => true, UNCLAIMED_MS);
    for (const set of await embeddings.stored('knowledge'))
      if (set.kind === 'knowledge')
        await ownerOf(set, engine.databases)?.followKnowledge(set.tenant).catch(noteFault);
  }
  const sweepAfter = (ms: number): NodeJS.Timeout =>
    setTimeout(() => {
      void sweep()
        .catch(noteFault)
        .then(() => (timer &&= sweepAfter(SWEEP_MS)));
    }, ms).unref();
  let timer: NodeJS.Timeout | undefined = sweepAfter(FIRST_MS);
  let configured: readonly Database[] = [];
  return {
    async dropRemoved() {
      const earlier = configured;
      configured = engine.databases;
      if (earlier.length > 0)
        await dropOwnerless((set) => ownerOf(set, earlier) !== undefined).catch(noteFault);
    },
    close() {
      clearTimeout(timer);
      timer = undefined;
    },
  };
}

/**
 * Has vectors follow each change to stored knowledge before its reply. `withoutEmbeddings` is the
 * config of a gateway that has none, where a deletion removes whatever an earlier run may have left.
 */
export function withVectorUpkeep<Handlers extends UpkeepHandlers & ChainHandlers>(
  handlers: Handlers,
  engine: Engine,
  withoutEmbeddings: Config | undefined,
): Handlers {
  const followedBy = (
    methods: (keyof Handlers)[],
    upkeep: (call: Call) => Promise<unknown>,
  ): object =>
    Object.fromEntries(
      methods.map((method) => [
        method,
        async (params: never, call: Call) => {
          const result = await (handlers[method] as (params: never, call: Call) => unknown)(
            params,
            call,
          );
          // The write is durable, so the reply does not depend on this. The next sweep tries again.
          await endsWithin(
            call.deadline.remainingMs / 2,
            upkeep(call).catch(() => {}),
          );
          return result;
        },
      ]),
    );
  if (withoutEmbeddings)
    return {
      ...handlers,
      ...followedBy(['knowledge.delete'], () => removeVectorSets(withoutEmbeddings, 'knowledge')),
      ...followedBy(['chain.erase', 'chain.delete'], () =>
        removeVectorSets(withoutEmbeddings, 'chain'),
      ),
    };
  const follow = ({ caller }: Call): Promise<unknown> =>
    Promise.all(engine.databases.map((database) => database.followKnowledge(caller.tenant)));
  return {
    ...handlers,
    ...followedBy(['knowledge.put', 'knowledge.review', 'knowledge.delete'], follow),
  };
}
