import { join } from 'node:path';
import { chainHandlers } from '@hintgate/chains/handlers';
import { parseParams } from '@hintgate/doors/methods/params';
import {
  Deadline,
  LOCAL_CALLER,
  methodTable,
  type Caller,
  type MethodName,
} from '@hintgate/protocol';
import { chainStore } from '@hintgate/store/chains/chain-store';
import type { Store } from '@hintgate/store/connection';
import { openStore, type StoreLocation } from '@hintgate/store/store';
import { sql } from 'kysely';
import { onCleanUp, scratchFolder } from '../support/scratch';

const ignore = () => {};
const QUIET = { debug: ignore, info: ignore, warn: ignore, error: ignore };

export const MEMBER: Caller = { ...LOCAL_CALLER, admin: false };

const overWire = (value: unknown) => JSON.parse(JSON.stringify(value));

export const sqliteLocation = () => ({ file: join(scratchFolder(), 'store.db') });

/** Only a power cut would show the difference. SQLite takes this setting between transactions alone. */
function skipFlushes(store: Store) {
  const statements = ['commit', 'pragma synchronous = off', 'begin', 'savepoint job'];
  return store.write('test', async (db) => {
    for (const statement of statements) await sql.raw(statement).execute(db);
  });
}

/** The chain methods in this process, with JSON on both sides as a client would have it. */
export async function openChains(location: StoreLocation = sqliteLocation(), context?: any) {
  const store = await openStore(location, QUIET);
  const stored = chainStore(store);
  onCleanUp(() => stored.close().then(() => store.close()));
  if (store.dialect === 'sqlite') await skipFlushes(store);
  const handlers: any = chainHandlers({ store: stored, context });

  /** As in a gateway, the caller stops waiting at the deadline. */
  async function call(
    method: string,
    params: object,
    caller = LOCAL_CALLER,
    deadline = new Deadline(120_000),
  ) {
    const name = `chain.${method}` as MethodName;
    try {
      const checked = await parseParams(methodTable[name], overWire(params));
      return overWire(
        await deadline.race(handlers[name](checked, { caller, deadline, facts: {} })),
      );
    } finally {
      deadline.release();
    }
  }

  /** One chain's methods. */
  function handle(chain_id: string) {
    const on = (method: string, params: object = {}, caller?: Caller) =>
      call(method, { chain_id, ...params }, caller);
    return {
      id: chain_id,
      on,
      append: async (messages: unknown, params: object = {}): Promise<string[]> =>
        (await on('append', { messages, ...params })).ids,
      objects: async (params: object = {}): Promise<any[]> => (await on('get', params)).objects,
      texts: async (params: object = {}): Promise<string[]> =>
        (await on('get', params)).objects.map(({ content }: any) => content),
      render: (params: object = {}) => on('render', params),
      fork: async (params: object = {}) => handle((await on('fork', params)).chain_id),
    };
  }

  async function chain(messages?: unknown, params: object = {}) {
    const made = handle((await call('create', {})).chain_id);
    if (messages) await made.append(messages, params);
    return made;
  }

  return { store, call, handle, chain };
}

export type Chains = Awaited<ReturnType<typeof openChains>>;

export const system = (content: unknown, fields: object = {}) => ({
  role: 'system',
  content,
  ...fields,
});
export const user = (content: unknown, fields: object = {}) => ({
  role: 'user',
  content,
  ...fields,
});
export const assistant = (content: unknown, fields: object = {}) => ({
  role: 'assistant',
  content,
  ...fields,
});
export const calling = (ids: string[], fields: object = {}) =>
  assistant('', {
    tool_calls: ids.map((id) => ({ id, name: 'look_up', arguments: { key: id } })),
    ...fields,
  });
export const result = (tool_call_id: string, content: unknown, fields: object = {}) => ({
  role: 'tool',
  tool_call_id,
  content,
  ...fields,
});

/** About this many tokens. */
export const words = (count: number) =>
  Array.from({ length: count }, (_, at) => ['one', 'more', 'small', 'thing'][at % 4]).join(' ');

/** User and assistant in turn, with ids u0, a0, u1 and so on. */
export const talk = (turns: number, size = 20, from = 0) =>
  Array.from({ length: turns }, (_, at) => [
    user(`question ${from + at} ${words(size)}`, { id: `u${from + at}` }),
    assistant(`answer ${from + at} ${words(size)}`, { id: `a${from + at}` }),
  ]).flat();

export const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
