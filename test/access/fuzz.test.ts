import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { matchesPattern, methodTable, type MethodSpec } from '@hintgate/protocol';
import { loadConfig } from '@hintgate/runtime/config/load';
import { parseBody } from '@hintgate/doors/rpc/parse-body';
import { maskText } from '@hintgate/masking/mask';
import { maskSql } from '@hintgate/masking/mask-sql';
import { sqlTokens, unquote } from '@hintgate/sql/tokens';
import { MYSQL, POSTGRES, SQLITE } from '@hintgate/sql/dialects';
import fc from 'fast-check';
import { ROWS } from '../e2e/isolation-rows';
import { startProduct, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';

/** FUZZ=20 runs twenty times as many cases, from another seed. */
const SCALE = Number(process.env.FUZZ ?? 1);
const runs = (count: number) => ({ seed: SCALE, numRuns: count * SCALE });

const ODD = [
  '',
  ' ',
  '\0',
  '\ud800',
  '\u2028',
  '🙂',
  '张三',
  '__proto__',
  'constructor',
  'toString',
];
const madeOf = (pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces, ...ODD), { maxLength: 12 }).map((parts) => parts.join(''));
const words = (text: string) => text.split(' ');

const sqlText = madeOf(
  words(
    `SELECT FROM WHERE orders phone password = ' '' " \` [ ] \\ -- /* */ # $$ $a$ E' ? :a $1 1e 0x 138 . , ( ) ; \n`,
  ),
);
const hintText = madeOf(words('schema history search sample_data SCHEMA + , 、 ＋ [ ] " all *'));
const anything = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(
    ...ODD,
    null,
    -1,
    0,
    1,
    0.5,
    1e21,
    true,
    'true',
    '1',
    '[]',
    '{}',
    [],
    {},
    [null],
    [[]],
  ),
  fc.constantFrom(...ODD).map((key) => JSON.parse(`{${JSON.stringify(key)}: 1}`)),
  fc.array(fc.constantFrom(...ODD), { maxLength: 2 }),
  sqlText,
  hintText,
);

describe('requests', () => {
  let product: Product;
  const answer = async (body: unknown) => (await product.post(JSON.stringify(body))).body;
  function expectClear(reply: any) {
    expect(reply.jsonrpc).toBe('2.0');
    if ('result' in reply) return;
    expect(reply.error).toMatchObject({
      message: expect.any(String),
      data: { reason: expect.any(String) },
    });
    expect(reply.error.data.reason).not.toMatch(/^(internal_error|store_)/);
  }

  beforeAll(async () => {
    product = await startProduct();
  });

  test.each(Object.entries<MethodSpec>(methodTable))(
    '%s takes any params',
    async (method, spec) => {
      const names = [...Object.keys(spec.params.shape), 'scopeId', '__proto__', 'constructor'];
      const changes = fc.array(fc.tuple(fc.constantFrom(...names), anything), {
        minLength: 1,
        maxLength: 2,
      });
      const messages = [
        { id: 'ask', role: 'user', content: 'a' },
        { id: 'answer', role: 'assistant', content: 'b', status: 'sampled' },
      ];
      for (const chain_id of ['talk', 'spare'])
        await answer({ method: 'chain.append', params: { chain_id, create: true, messages } });
      await fc.assert(
        fc.asyncProperty(changes, async (entries) => {
          const { source: _source, ...sound } = ROWS[method]!.params;
          const params = Object.fromEntries([...Object.entries(sound), ...entries]);
          expectClear(await answer({ method, params }));
        }),
        runs(20),
      );
    },
  );

  test('any hint list gives those hints, or lists the ones that exist', () =>
    fc.assert(
      fc.asyncProperty(hintText, async (hints) => {
        const { result, error } = await answer({
          method: 'mcp.context',
          params: { context_hint: hints },
        });
        const known = ['knowledge', 'schema', 'outline', 'sample_data', 'history', 'search'];
        expect(known).toEqual(
          expect.arrayContaining(result ? Object.keys(result.hints) : error.data.available),
        );
      }),
      runs(60),
    ));

  test('any envelope gets a reply for each entry', () => {
    const method = fc.oneof(fc.constant('access.whoami'), anything);
    const jsonrpc = fc.oneof(fc.constant('2.0'), anything);
    const entry = fc.oneof(
      fc.record({ jsonrpc, method, id: anything, params: anything }, { requiredKeys: [] }),
      anything,
    );
    return fc.assert(
      fc.asyncProperty(fc.oneof(entry, fc.array(entry, { maxLength: 3 })), async (body) => {
        const replies = [await answer(body)].flat();
        expect(replies).toHaveLength((Array.isArray(body) && body.length) || 1);
        replies.forEach(expectClear);
      }),
      runs(100),
    );
  });
});

test('a body is read as JSON reads it but for long integers, or is a parse error', async () => {
  const text = madeOf(words('{ } [ ] " \\ \\" : , - . e 1 1234567890123456789 "id" null'));
  const rounded = (_key: string, value: unknown) =>
    typeof value === 'bigint' || (typeof value === 'string' && /^-?\d{16,}$/.test(value))
      ? Number(value)
      : value;
  const read = async (parse: (json: string) => unknown, json: string) => {
    try {
      return JSON.stringify(await parse(json), rounded);
    } catch (error: any) {
      return error.name === 'SyntaxError' ? 'parse_error' : (error.reason ?? error.stack);
    }
  };
  const valid = text.map(
    (inner) => `{"id":12345678901234567890,"a":[${JSON.stringify(inner)},-12345678901234567890]}`,
  );
  await fc.assert(
    fc.asyncProperty(fc.oneof(text, valid, fc.json()), async (json) => {
      expect(await read(parseBody, json)).toBe(await read(JSON.parse, json));
    }),
    runs(1000),
  );
});

test('a damaged config loads, or says what is wrong without its secrets', () => {
  const sound = [
    'store: postgres://user:s3cr3t@127.0.0.1/store',
    'sources:',
    '  db: { type: postgres, url: "postgres://user:s3cr3t@127.0.0.1/db", hide: [a.b] }',
    '  rows: { type: query, source: db, sql: "SELECT :a" }',
    '  web: { type: http, url: "http://127.0.0.1/{a}?key=s3cr3t" }',
    'skills: { one: { requires_context: [web], prompt: "{{context}}" } }',
    'keys:',
    '  - name: ci',
    '    key: s3cr3t',
    '    scopes: ["a*"]',
  ].join('\n');
  const piece = fc.constantFrom(
    ...words(': , { } [ ] " \' # & * ! | > % @ - \t \n ${ ${X} ~ 1 \\'),
    ...ODD,
  );
  const edit = fc.tuple(fc.nat(sound.length), fc.nat(3), piece);
  const config = join(scratchFolder(), 'hintgate.yaml');
  return fc.assert(
    fc.asyncProperty(edit, async ([at, cut, inserted]) => {
      writeFileSync(config, sound.slice(0, at) + inserted + sound.slice(at + cut));
      const error = await loadConfig({ config }).then(
        () => undefined,
        (thrown) => thrown,
      );
      expect(error?.reason ?? 'bad_config').toBe('bad_config');
      expect(error?.message ?? '').not.toMatch(
        /s3cr3t|Cannot read prop|is not a function|not iterable/,
      );
    }),
    runs(200),
  );
});

test('SQL tokens cover any text in order, and masking takes any text', () => {
  fc.assert(
    fc.property(sqlText, fc.constantFrom(SQLITE, POSTGRES, MYSQL), (sql, dialect) => {
      let rest = sql;
      let position = 0;
      for (const token of sqlTokens(sql, dialect)) {
        expect(
          sql.slice(position, token.start).trim() +
            sql.slice(token.start, (position = token.start + token.text.length)),
        ).toBe(token.text);
        expect(unquote(token).length).toBeLessThanOrEqual(token.text.length);
        rest = sql.slice(position);
      }
      expect(rest.trim()).toBe('');
      expect(maskSql(`'anna@example.com' ${sql}`, dialect, []) + maskText(sql)).not.toContain(
        'anna@',
      );
    }),
    runs(500),
  );
});

test('a pattern matches as the regular expression that it stands for', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '*', '.', '\n'), maxLength: 7 });
  fc.assert(
    fc.property(text, text, (pattern, name) => {
      const expression = new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '[^]*')}$`);
      expect(matchesPattern(pattern, name)).toBe(expression.test(name));
    }),
    runs(3000),
  );
});
