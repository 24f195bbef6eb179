import { randomUUID } from 'node:crypto';
import {
  HintgateError,
  isObject,
  type ChainName,
  type ChainReader,
  type ChainStore,
  type Scope,
} from '@hintgate/protocol';
import { matchOf, type Held } from './match';
import { longestKnown, Prefix } from './prefixes';

/** The chain that a conversation goes on in, which may be one that has yet to be made. */
export interface Home {
  name: ChainName;
  /** The chain that it departs from, and is to be a fork of. */
  departsFrom?: ChainName;
  /** Present for a conversation that is known by its content. */
  known?: Prefix;
}

/** The last object that the chain inherited, after which the agent's own messages start. */
export function startOf({ state }: ChainReader, inheritFrom?: string): string | undefined {
  const { chain_id, head } = isObject(state.metadata.inherits) ? state.metadata.inherits : {};
  if (inheritFrom !== undefined && inheritFrom !== chain_id) {
    const message = `Chain "${state.name}" exists, and did not begin by inheriting "${inheritFrom}". Name a new chain in X-Chain-Id.`;
    throw new HintgateError('conflict', 'not_inherited', message);
  }
  return typeof head === 'string' ? head : undefined;
}

/** Finds a conversation that names no chain by its content. */
export async function recognise(
  store: ChainStore,
  scope: Scope,
  held: Held[],
  { inheritFrom, model }: { inheritFrom?: string; model?: string },
): Promise<Home> {
  const empty =
    inheritFrom === undefined
      ? Prefix.empty()
      : await store.read({ ...scope, name: inheritFrom }, async ({ state: { head } }) =>
          Prefix.empty({ chain: inheritFrom, head, model }),
        );
  const { whole: known, best } = await longestKnown(store, scope, held, empty);
  const fresh = { ...scope, name: randomUUID() };
  if (!best || (best.hasMovedOn && !known.hasReply)) return { name: fresh, known };
  const name = { ...scope, name: best.name };
  if (!best.hasMovedOn && held[best.length]?.role !== 'assistant') return { name, known };

  // An edit cannot be told from another conversation with the same beginning, so it gets a fork.
  return store.read(name, async (chain) => {
    const { entries } = await matchOf(chain, held, startOf(chain, inheritFrom));
    if (entries.some(({ id }) => id === chain.state.head)) return { name, known };
    const inheritsAnew = inheritFrom !== undefined && entries.length === 0;
    return { name: fresh, departsFrom: inheritsAnew ? undefined : name, known };
  });
}
