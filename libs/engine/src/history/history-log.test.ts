import type { HistoryStore, PastQuery, Table } from '@hintgate/protocol';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { SQLITE } from '@hintgate/sql/dialects';
import { History } from './history';
import { HISTORY_KEEP, HistoryLog } from './history-log';

const tableOf = (name: string): Table => ({
  name,
  kind: 'table',
  columns: [],
  primary_key: [],
  foreign_keys: [],
  indexes: [],
});
const tables = ['users', 'orders'].map(tableOf);

function newStore() {
  const rows = new Map<string, PastQuery & { position: number }>();
  let position = 0;
  const store = {
    rows,
    isDown: false,
    async add(_key, queries) {
      if (store.isDown) throw new Error('down');
      for (const query of queries) {
        const count = query.count + (rows.get(query.sql)?.count ?? 0);
        rows.delete(query.sql);
        rows.set(query.sql, { ...query, count, position: ++position });
      }
    },
    read: async (_key, cursor) => ({
      queries: [...rows.values()].filter((row) => row.position > cursor),
      cursor: position,
      isWhole: cursor === 0,
    }),
    delete: async (_key, statements) => statements.forEach((sql) => rows.delete(sql)),
  } satisfies HistoryStore & Record<string, unknown>;
  return store;
}

function logOn(store: HistoryStore, source: object = {}, hidden: string[][] = []) {
  const log = new HistoryLog(
    { tenant: 't', scope: 's', source: 'x' },
    { dialect: SQLITE, ...source } as any,
    store,
  );
  const index = new TableIndex(tables);
  const found = async (question?: string) =>
    (await log.pastQueries(index, { version: '', tables, hidden })).usage
      .related({ question, tables: [] }, 10)
      .map(({ query }) => `${query.count} ${query.sql}`);
  return Object.assign(log, { found });
}

test('two gateways count each run once, and then have the same version', async () => {
  const store = newStore();
  const [one, other] = [logOn(store), logOn(store)];
  for (const log of [one, one, other]) log.record({ query: 'SELECT 1' });
  expect(await one.found()).toEqual(['2 SELECT 1']);
  await other.write();
  await one.refresh();
  expect(await one.found()).toEqual(['3 SELECT 1']);
  await Promise.all([one.write(), one.refresh()]);
  await other.refresh();
  expect([await one.found(), await other.found()]).toEqual([['3 SELECT 1'], ['3 SELECT 1']]);
  expect(one.version).toBe(other.version);
});

test("a retired source's log is forgotten, but only once it is written", async () => {
  const store = newStore();
  const history = new History(store, { warn() {} } as any);
  const [scope, source] = [{ tenant: 't', scope: 's' }, { dialect: SQLITE, revision: 'r' } as any];
  history.record(scope, source, { query: 'SELECT 1' });
  const { log } = history.open(scope, source);
  store.isDown = true;
  await history.retire(source);
  expect(history.open(scope, source).log).toBe(log);
  store.isDown = false;
  await history.retire(source);
  expect([...store.rows.keys()]).toEqual(['SELECT 1']);
  await history.close();
  expect(history.open(scope, source).log).not.toBe(log);
});

test('what the store refused is written later', async () => {
  const store = newStore();
  const log = logOn(store);
  log.record({ query: 'SELECT 1' });
  store.isDown = true;
  await expect(log.write()).rejects.toThrow('down');
  store.isDown = false;
  log.record({ query: 'SELECT 1' });
  await log.write();
  expect([...store.rows.values()]).toMatchObject([{ sql: 'SELECT 1', count: 2 }]);
});

test('only the newest queries are kept', async () => {
  const log = logOn(newStore());
  for (let n = 0; n <= HISTORY_KEEP; n++) log.record({ query: `SELECT ${n}` });
  expect([await log.write(), log.size]).toEqual([HISTORY_KEEP, HISTORY_KEEP]);
});

test.each([
  ['name = ? AND pwd = ?', (name: string) => [name, 'rosebud']],
  ['pwd = ?2 AND name = ?1', (name: string) => [name, 'rosebud']],
  ['pwd = :a AND name = :b', (name: string) => ({ ':a': 'rosebud', b: name })],
  ['note = ? OR note = ?', (name: string) => ['rosebud@example.com', name]],
])('%s is found by its bound values, and the sensitive are not stored', async (where, argsOf) => {
  const store = newStore();
  const [log, later] = [logOn(store), logOn(store)];
  const query = `SELECT id FROM users WHERE ${where}`;
  log.record({ query: 'SELECT 1 FROM users' });
  for (const name of ['张三', 'Ursula']) {
    log.record({ query, args: argsOf(name) });
    await log.write();
  }
  await later.refresh();
  for (const name of ['张三', 'Ursula']) {
    expect([await log.found(name), await later.found(name)]).toEqual([
      [`2 ${query}`],
      [`2 ${query}`],
    ]);
  }
  expect(JSON.stringify([...store.rows])).not.toContain('rosebud');
});

test('what ran under wider settings is hidden and masked by the present ones', async () => {
  const store = newStore();
  const open = logOn(store, { unmask: ['users.email'] });
  for (const query of [
    'SELECT "PIN" FROM main.users',
    'SELECT * FROM audit_2020',
    'SELECT * FROM pins_view',
    'SELECT pin_start FROM users',
    'SELECT pin FROM orders',
    "SELECT id FROM users WHERE email = 'ann@example.com'",
  ]) {
    open.record({ query });
  }
  await open.write();
  const derived = [['pins_view'], ['users', 'pin_start']];
  const strict = logOn(store, { hide: ['users.pin', 'audit_*'] }, derived);
  await strict.refresh();
  expect(await strict.found()).toEqual([
    "1 SELECT id FROM users WHERE email = 'a**@*******.com'",
    '1 SELECT pin FROM orders',
  ]);
});
