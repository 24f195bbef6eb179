import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteFile } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

export const MODERN = '2026-07-28';

export const ENVELOPE = {
  'io.modelcontextprotocol/protocolVersion': MODERN,
  'io.modelcontextprotocol/clientCapabilities': {},
};

export const ENDLESS =
  'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n';

const MODULES = {
  // It prints, and holds a timer, as a team's own code may.
  'tokens.mjs': `
    console.log('tokens loaded');
    setInterval(() => {}, 1000);
    export default {
      description: 'Design tokens',
      params: { theme: { description: 'light or dark' } },
      resolve({ params }) {
        console.log('tokens asked');
        process.stdout.write('tokens written\\n');
        return { theme: params.theme, primary: '#0af' };
      },
    };`,
  'waits.mjs': `
    import { writeFileSync } from 'node:fs';
    const mark = (name) => writeFileSync(new URL(name, import.meta.url), '');
    export default {
      params: ['mark'],
      resolve({ params, signal }) {
        signal.addEventListener('abort', () => mark(params.mark + '.' + signal.reason.reason));
        mark(params.mark + '.started');
        return new Promise(() => {});
      },
    };`,
};

/** A database, a hint with a param, a hint that waits until it is cancelled, and a skill. */
export function shop() {
  const folder = scratchFolder();
  sqliteFile(
    join(folder, 'shop.db'),
    `CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT);
     CREATE TABLE orders (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users, total REAL);
     INSERT INTO users VALUES (1, '张三'), (9007199254740992, 'Even'), (9007199254740993, 'Odd');
     INSERT INTO orders VALUES (1, 1, 9.5);`,
  );
  for (const [name, code] of Object.entries(MODULES)) writeFileSync(join(folder, name), code);
  const config = {
    sources: {
      shop: { type: 'sqlite', path: 'shop.db', concurrency: 1, timeout_ms: 600_000 },
      tokens: { type: 'module', path: 'tokens.mjs' },
      waits: { type: 'module', path: 'waits.mjs', timeout_ms: 600_000 },
    },
    skills: {
      write_ui: { requires_context: ['tokens'], prompt: 'Write {{part}}.\n\n{{context}}' },
    },
  };
  const marked = (name: string) =>
    eventually(() => expect(existsSync(join(folder, name))).toBe(true));
  return { folder, config, marked };
}

export const request = (method: string, params?: unknown, id: unknown = 1) => ({
  jsonrpc: '2.0',
  id,
  method,
  params,
});

export const toolCall = (name: string, args: unknown, id?: unknown) =>
  request('tools/call', { name, arguments: args }, id);

export const waitCall = (mark: string, id?: unknown) =>
  toolCall('get_context', { context_hint: 'waits', params: { mark }, timeout_ms: 50_000 }, id);

/** The text of a tool's result, which must be all that the result holds. */
export function textOf(result: any, isError?: true): string {
  const { resultType: _type, _meta, ...rest } = result;
  expect(rest).toEqual({ content: [{ type: 'text', text: expect.any(String) }], isError });
  return result.content[0].text;
}
