import { accessMethods, HintgateError, Span } from '@hintgate/protocol';
import { maskSql } from '@hintgate/masking/mask-sql';
import fc from 'fast-check';
import { AuditLog } from './audit-log';
import { auditMasks, lenient } from '@hintgate/masking/audit-masks';
import { POSTGRES, SQLITE } from '@hintgate/sql/dialects';
import { callerOf, configOf, scratchStore, silent, withClock } from './testing/fixtures';

const admin = callerOf('admin', { admin: true });
const logs: AuditLog[] = [];
afterEach(() => Promise.all(logs.splice(0).map((log) => log.close())));

async function open(settings = {}) {
  const { store, outage } = await scratchStore();
  const errors: string[] = [];
  const logger = { ...silent, error: (_fields: object, text: string) => errors.push(text) };
  const log = new AuditLog(() => store, configOf({ audit: settings }), logger);
  logs.push(log);
  const add = (id: string, caller: any, more = {}) =>
    log.add({
      id,
      door: 'jsonrpc',
      method: 'sql.query',
      caller,
      facts: {},
      span: new Span(''),
      ...more,
    } as any);
  const list = (params = {}, caller = admin) =>
    log.list(accessMethods['audit.list'].params.parse(params), caller);
  async function ids(params = {}, caller = admin) {
    const found: string[] = [];
    let cursor: string | undefined;
    do {
      const page = await list({ limit: 1000, ...params, cursor }, caller);
      found.push(...page.entries.map((entry) => entry.request_id));
      cursor = page.cursor;
    } while (cursor);
    return found;
  }
  const stored = () => store.read<any, any[]>((db) => db.selectFrom('audit').selectAll().execute());
  return { log, outage, errors, add, list, ids, stored };
}

test('an entry says who asked for what, and sensitive values never reach the store', async () => {
  const { add, list, stored } = await open();
  add('1', callerOf('ci'), {
    params: {
      scope_id: 'p\0',
      question: 'Who is anna@example.com?',
      query: "SELECT 1 FROM users WHERE password = 'hunter2' AND city = '北京'",
    },
    facts: { hints: ['schema', 'history'], sources: ['shop'] },
    error: new HintgateError('timeout', 'deadline_exceeded', ''),
  });
  expect((await list()).entries).toEqual([
    {
      at: expect.stringMatching(/^\d{4}-.*Z$/),
      request_id: '1',
      caller: 'ci',
      door: 'jsonrpc',
      method: 'sql.query',
      outcome: 'failed',
      reason: 'deadline_exceeded',
      duration_ms: 0,
      scope_id: 'p\0',
      hints: ['schema', 'history'],
      sources: ['shop'],
      question: 'Who is a***@*******.com?',
      query: "SELECT 1 FROM users WHERE password = '*******' AND city = '北京'",
    },
  ]);
  expect(JSON.stringify(await stored())).not.toMatch(/hunter2|anna@/);
});

test('the short cut for look-ups masks exactly as the full path does', () => {
  const { query } = auditMasks([{ dialect: SQLITE }]);
  const column = fc.constantFrom(
    'id',
    'phone',
    'pin',
    'card_no',
    't1.ssn',
    'token',
    'email',
    'x',
    "x ->> 'tel'",
    'key',
    'value',
    '"pin"',
    '"Order 2"."id"',
    '`token`',
    '[card_no]',
    '"it\'s"',
  );
  const literal = fc.oneof(
    fc.stringMatching(/^[0-9]{1,12}$/),
    fc.stringMatching(/^[0-9][0-9.xe+ -]{0,14}$/),
    fc.constantFrom('13812345678', '4111111111111111', '0x1F2E', '1381234.5678'),
    fc.constantFrom("'smtp_password'", '"hunter2"', '"12 34"', "'a\"b'", "'#1 -- x'", "'$.pin'"),
    fc
      .array(fc.constantFrom("'", "'", 'a', ' ', '12', '138 1234 5678', 'b@c.org', 'pin=x', '\\'))
      .map((parts) => `'${parts.slice(0, 3).join('')}'`),
  );
  const conditions = fc.array(fc.tuple(column, literal), { minLength: 1, maxLength: 2 });
  fc.assert(
    fc.property(conditions, (pairs) => {
      const sql = `SELECT * FROM t WHERE ${pairs.map((pair) => pair.join(' = ')).join(' OR ')}`;
      expect(query(sql)).toBe(maskSql(sql, lenient(SQLITE), []));
    }),
    { seed: 8, numRuns: 1500 },
  );
});

test("a setting's value is masked where another literal names it as a secret", () => {
  const sql = "SELECT 1 FROM settings WHERE name = 'smtp_password' AND value = 'hunter2'";
  expect(auditMasks([]).query(sql)).toBe(sql.replace('hunter2', '*******'));
});

test('a statement that went to the wrong database is masked as the right one would read it', async () => {
  const { log, add, list } = await open();
  const sources = [SQLITE, POSTGRES].map((dialect) => ({ info: { dialect } }));
  log.configure({ ...configOf({}), sources } as any);
  const query = 'SELECT 1 FROM users WHERE password = $$hunter2$$';
  const maskedQuery = maskSql(query, SQLITE, []);
  add('1', callerOf('ci'), { params: { query }, facts: { maskedQuery } });
  expect((await list()).entries[0]!.query).toBe("SELECT 1 FROM users WHERE password = '*******'");
});

test.each([
  [String.raw`password = 'it\'s hunter2'`, /password = '\*+'$/],
  [String.raw`password = E'it\'s hunter2'`, /password = E?'\*+'$/],
  [String.raw`path = 'C:\' AND password = 'hunter2'`, /'C:\\' AND password = '\*+'$/],
])('a backslash before a quote lets no part of a secret through: %s', (condition, masked) => {
  for (const dialects of [[SQLITE], [SQLITE, POSTGRES], [POSTGRES]]) {
    const { query } = auditMasks(dialects.map((dialect) => ({ dialect })));
    expect(query(`SELECT 1 FROM users WHERE ${condition}`)).toMatch(masked);
  }
});

test('pages give each entry once, newest first, however rows overlap', () =>
  withClock((clock) =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(3), fc.nat(1), fc.nat(5)), { minLength: 30, maxLength: 80 }),
        fc.integer({ min: 1, max: 9 }),
        async (steps, limit) => {
          const { log, add, ids } = await open();
          const times: number[] = [];
          for (const [caller, pause, dice] of steps) {
            add(`${times.push((clock.now += pause)) - 1}`, callerOf(`c${caller}`));
            if (dice === 0) await log.flush();
          }
          const found = (await ids({ limit })).map(Number);
          expect(found.toSorted((a, b) => a - b)).toEqual([...times.keys()]);
          expect(found.map((id) => times[id])).toEqual(times.toReversed());
        },
      ),
      { seed: 8, numRuns: 8 },
    ),
  ));

test('filters narrow the list, and an admin sees only its tenant and its grants', () =>
  withClock(async (clock) => {
    const { add, ids } = await open();
    const error = new HintgateError('forbidden', 'not_permitted', '');
    add('a', callerOf('ann'), { facts: { sources: ['shop'] }, params: { scope_id: 'one' } });
    const between = new Date((clock.now += 10)).toISOString();
    add('b', callerOf('bob'), { error, method: 'chain.get', params: { scope_id: 'two' } });
    add('other', callerOf('ann', { tenant: 'other' }));
    add('nobody', undefined, { error });
    for (const filter of [
      { caller: 'ann' },
      { outcome: 'ok' },
      { source: 'shop' },
      { scope_id: 'one' },
      { until: between },
    ])
      expect(await ids(filter)).toEqual(['a']);
    for (const filter of [
      { method: 'chain.get' },
      { outcome: 'refused' },
      { request_id: 'b' },
      { since: between },
    ])
      expect(await ids(filter)).toEqual(['b']);
    expect(await ids({}, callerOf('x', { admin: true, sources: ['hr'] }))).toEqual(['b']);
    expect(await ids({}, callerOf('x', { admin: true, scopes: ['one'] }))).toEqual(['a']);
    expect(await ids({ unauthenticated: true })).toEqual(['nobody']);
    const outsider = callerOf('x', { admin: true, tenant: 'other' });
    expect(await ids({}, outsider)).toEqual(['other']);
    await expect(ids({ unauthenticated: true }, outsider)).rejects.toThrow(/Only an admin of/);
  }));

test("a narrow admin learns no source's or chain's name from what others were refused", async () => {
  const { add, ids } = await open();
  const error = new HintgateError('params', 'missing_param', '');
  add('payroll', callerOf('ann'), { error, params: { context_hint: 'schema+payroll' } });
  add('tickets', callerOf('ann'), { error, params: { context_hint: ['schema', 'tickets'] } });
  add('chain', callerOf('ann'), { method: 'chain.get', params: { chain_id: 'merger' } });
  expect(
    await ids({}, callerOf('x', { admin: true, sources: ['tickets'], chains: 'none' })),
  ).toEqual(['tickets']);
  expect(await ids()).toHaveLength(3);
});

test("floods stay within the size, and push out nobody else's entries", () =>
  withClock(async (clock) => {
    const { log, add, ids, stored } = await open({ max_mb: 0.1 });
    add('quiet', callerOf('quiet'));
    add('neighbour', callerOf('quiet', { tenant: 'loud' }));
    for (let round = 0; round < 40; round++) {
      clock.now++;
      for (let count = 0; count < 100; count++) {
        add(`loud ${round}`, callerOf('loud', { tenant: 'loud' }));
        add('nobody', undefined);
      }
      await log.flush();
    }
    const size = (await stored()).reduce((sum, row) => sum + row.bytes, 0);
    expect(size).toBeLessThanOrEqual(0.1 * 2 ** 20);
    expect(await ids()).toEqual(['quiet']);
    const loud = await ids({}, callerOf('x', { admin: true, tenant: 'loud' }));
    expect([loud[0], loud.at(-1)]).toEqual(['loud 39', 'neighbour']);
    expect(loud).not.toContain('loud 0');
  }));

test('entries past their age are deleted', () =>
  withClock(async (clock) => {
    const { log, add, ids, stored } = await open({ days: 1 });
    add('old', admin);
    await log.flush();
    clock.now += 25 * 3_600_000;
    add('new', admin);
    expect(await ids()).toEqual(['new']);
    expect(await stored()).toHaveLength(1);
  }));

test('entries wait out an outage of the store, and closing writes them', async () => {
  const { log, add, outage, errors, stored } = await open();
  outage.on = true;
  add('during', admin);
  await log.flush();
  await log.flush();
  expect(errors).toEqual(['The audit log cannot be written']);
  outage.on = false;
  add('after', admin);
  await log.close();
  expect(await stored()).toHaveLength(2);
});

test('in a long outage the loudest caller loses entries, and a long search comes in pages', () =>
  withClock(async (clock) => {
    const { log, add, outage, errors, list, ids } = await open();
    outage.on = true;
    add('quiet', admin, { method: 'chain.get' });
    const loud = callerOf('loud');
    for (let count = 0; count < 140; count++) {
      clock.now += 2;
      add('loud', loud, { params: { chain_id: 'x'.repeat(260_000) } });
    }
    await log.flush();
    await log.flush();
    expect(errors).toContain('Audit entries were lost');
    outage.on = false;
    expect(await list({ method: 'chain.get' })).toEqual({
      entries: [],
      cursor: expect.any(String),
    });
    expect(await ids({ method: 'chain.get' })).toEqual(['quiet']);
  }));

test("an admin grant does not borrow the reach of a token's other grants", async () => {
  const { add, ids } = await open();
  add('mine', callerOf('ann'), { params: { scope_id: 'mine' } });
  add('theirs', callerOf('bob'), { params: { scope_id: 'theirs' } });
  const grants = [callerOf('x', { admin: true, scopes: ['mine'] }), callerOf('x')];
  expect(await ids({}, { ...admin, grants })).toEqual(['mine']);
});

test('a clock that jumps 100 days ahead deletes nothing, in a young process or an old one', () =>
  withClock(async (clock) => {
    const { log, add, ids } = await open();
    for (const day of [-120, -80, 0]) {
      clock.error = day * 86_400_000;
      add(`${day}`, admin);
      await log.flush();
    }
    for (const uptimeDays of [0, 2]) {
      clock.now += uptimeDays * 86_400_000;
      clock.error = 100 * 86_400_000;
      add('ahead', admin);
      // A new config is trimmed to at once, as at a start.
      log.configure(configOf());
      await log.flush();
      clock.error = 0;
      expect(await ids({ until: new Date(clock.now + 1).toISOString() })).toEqual(['0', '-80']);
    }
  }));
