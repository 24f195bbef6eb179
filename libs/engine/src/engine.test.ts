import { jest } from '@jest/globals';
import { contextMethods, Deadline, HintgateError, LOCAL_CALLER, Span } from '@hintgate/protocol';
import { SQLITE } from '@hintgate/sql/dialects';
import { Engine } from './engine';

const FAULT = new HintgateError('failed', 'source_failed', 'It broke.');
const TABLE = {
  name: 'notes',
  kind: 'table',
  columns: [],
  primary_key: [],
  foreign_keys: [],
  indexes: [],
};
const OUTPUTS: Record<string, unknown> = {
  version: { schema: '1', data: '1' },
  catalogue: { version: '1', tables: [TABLE] },
  estimates: [1],
  values: [],
  query: { columns: [], rows: [], truncated: false },
  resolve: { value: 'fine', notes: [] },
};

let engine: Engine;
let isDown: boolean;
let historyReads: number;

beforeEach(() => {
  jest.useFakeTimers();
  [isDown, historyReads] = [false, 0];
  engine = new Engine({
    dispatcher: {
      async run({ op, input }: any) {
        if (isDown || JSON.stringify(input).includes('poison')) throw FAULT;
        return OUTPUTS[op];
      },
    },
    // This store never answers.
    history: { read: () => (historyReads++, new Promise(() => {})), add: async () => {} },
    cacheBytes: 1e6,
  } as any);
  const common = { params: {}, dependsOn: [], grant: 'any', timeoutMs: 1000, maxAgeMs: 0 };
  const sources: any[] = [
    { ...common, name: 'db', revision: 'db', role: 'database', dialect: SQLITE },
    { ...common, name: 'api', revision: 'api', role: 'hint', params: { id: {} } },
  ];
  engine.prepare({ sources, skills: [], maxRows: 10 })();
});
afterEach(() => void jest.useRealTimers());

/** A request's result or error, or undefined if it has not ended after `ms` on the fake clock. */
async function ask(name: string, given: any, ms = 10) {
  const method = given.query ? 'sql.query' : 'mcp.context';
  const params: any = contextMethods[method].params.parse(given);
  const caller = { ...LOCAL_CALLER, name };
  const call = { id: '', caller, deadline: new Deadline(15_000), span: new Span(''), facts: {} };
  let ended: any;
  const end = (outcome: unknown) => (ended = outcome);
  void Promise.resolve(engine.handlers[method](params, call)).then(end, end);
  await jest.advanceTimersByTimeAsync(ms);
  return ended;
}

test('a request waits once for a store that hangs, and only its history hint fails', async () => {
  const { hints } = await ask('ann', { context_hint: 'schema+history' }, 3100);
  expect(hints).toMatchObject({ schema: { status: 'ok' }, history: { status: 'timeout' } });
  expect(historyReads).toBe(1);
});

test("params that break a hint's source cut it off only for the caller who sent them", async () => {
  const report = async (name: string, id: string) =>
    (await ask(name, { context_hint: 'api', id })).hints.api;
  for (let count = 0; count < 5; count++) await report('bob', 'poison');
  expect((await report('bob', 'poison')).message).toContain('keeps failing');
  expect((await report('ann', 'plain')).status).toBe('ok');
  expect(engine.sources[1]?.state).toBe('closed');
});

test('statements that break a database cut it off only if it is really down', async () => {
  for (let count = 0; count < 10; count++)
    expect(await ask('bob', { query: 'poison' })).toBe(FAULT);
  expect(await ask('ann', { query: 'plain' })).toMatchObject({ data: [] });
  isDown = true;
  for (let count = 0; count < 5; count++) await ask('ann', { query: 'plain' });
  expect((await ask('ann', { query: 'plain' })).reason).toBe('breaker_open');
});
