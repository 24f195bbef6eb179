import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteFile, startProduct, type Mode, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';
import { instantProviders } from './instant-providers';

export const KEY = 'the-key-of-the-benchmark-0';

export const KNOWLEDGE_FILE = 'knowledge.yaml';

const USUAL = {
  tables: 100,
  rows: 100_000,
  documents: 2000,
  history: 400,
  chain: 1000,
  chains: 100,
  scopes: 20,
  tenants: 10,
  /** Entries in the store, and as many in a file. */
  knowledge: 200,
  /** Messages that a caller sends whole with each turn. */
  conversation: 100,
  fileRows: 20_000,
  files: 100,
  /** Of one document. */
  pages: 5,
};

export const sizesAt = (factor: number) =>
  Object.fromEntries(
    Object.entries(USUAL).map(([name, size]) => [name, size * factor]),
  ) as typeof USUAL;

const SYLLABLES = 'ba ko mi ren dul sa tor vi ne pol gu fen lo cha zi mur'.split(' ');

/** The made-up word of this number. */
export const word = (number: number) =>
  [0, 4, 8].map((shift) => SYLLABLES[(number >> shift) % 16]).join('') + 'x';

/** Words whose frequencies fall off as those of real text do. */
export function prose(seed: number, length: number) {
  let state = seed + 1;
  return Array.from({ length }, () => {
    state = (state * 48_271) % 2_147_483_647;
    return word(Math.floor(4096 ** ((state % 100_003) / 100_003)));
  }).join(' ');
}

export const turn = (at: number) => ({
  id: `m${at}`,
  role: at % 2 ? 'assistant' : 'user',
  content: prose(at, 30),
});

function database(folder: string, tables: number, rows: number) {
  const others = Array.from({ length: tables - 1 }, (_, at) => {
    const parent = at === 0 ? 'events' : word(at >> 1);
    return `CREATE TABLE ${word(at)} (id INTEGER PRIMARY KEY, parent_id INTEGER REFERENCES ${parent}, ${word(at + 1100)} TEXT, ${word(at + 2200)} REAL);
      INSERT INTO ${word(at)} VALUES (1, 1, '${word(at + 3000)}', 1.5), (2, 1, 'plain', 2.5);`;
  });
  return sqliteFile(
    join(folder, 'world.db'),
    `PRAGMA foreign_keys = OFF; BEGIN; CREATE TABLE events (id INTEGER PRIMARY KEY, kind TEXT, amount REAL); ${others.join('')}
     WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${rows}) INSERT INTO events SELECT i, 'kind ' || (i % 9), i / 8.0 FROM n; COMMIT;`,
  );
}

async function inBatches(
  total: number,
  size: number,
  send: (numbers: number[]) => Promise<unknown>,
) {
  for (let from = 0; from < total; from += size) {
    await send(Array.from({ length: Math.min(size, total - from) }, (_, at) => from + at));
  }
}

async function fill({ first }: Product, sizes: typeof USUAL) {
  const batch = async (calls: [string, object][], key = KEY) => {
    const { body } = await first.post(
      calls.map(([method, params], id) => ({ id, method, params })),
      { key },
    );
    const failed = body.find(({ error }: any) => error);
    if (failed) throw new Error(failed.error.message);
  };
  const documentsOf = (numbers: number[]) =>
    numbers.map((at) => ({ id: `d${at}`, title: prose(1e6 + at, 4), text: prose(at, 80) }));
  const neighbour = (scope_id: string): [string, object][] => [
    ['documents.put', { scope_id, documents: documentsOf([1, 2, 3, 4, 5]) }],
    ['chain.append', { scope_id, chain_id: 'theirs', create: true, messages: [turn(0), turn(1)] }],
    ['sql.query', { scope_id, query: 'SELECT * FROM events LIMIT 1' }],
  ];
  await inBatches(sizes.documents, 500, (numbers) =>
    batch([['documents.put', { documents: documentsOf(numbers) }]]),
  );
  await inBatches(sizes.chain, 500, (numbers) =>
    batch([
      [
        'chain.append',
        { chain_id: 'long', create: true, model: 'writer', messages: numbers.map(turn) },
      ],
    ]),
  );
  await inBatches(sizes.chains, 100, (numbers) =>
    batch(numbers.map((at) => ['chain.create', { chain_id: `idle-${at}` }])),
  );
  await inBatches(sizes.history, 100, (numbers) =>
    batch(
      numbers.map((at) => [
        'sql.query',
        { question: prose(at, 6), query: `SELECT id, ${at} FROM ${word(at % (sizes.tables - 1))}` },
      ]),
    ),
  );
  await inBatches(sizes.scopes, 25, (numbers) =>
    batch(numbers.flatMap((at) => neighbour(`scope-${at}`))),
  );
  for (let at = 1; at < sizes.tenants; at++) await batch(neighbour('default'), `${KEY}-${at}`);
}

/** A product that holds `factor` times the usual amount of everything. */
export async function startWorld(mode: Mode, factor: number) {
  const sizes = sizesAt(factor);
  const folder = scratchFolder();
  const keys = [
    { name: 'bench', key: KEY, admin: true, providers: ['*'] },
    ...Array.from({ length: sizes.tenants - 1 }, (_, at) => ({
      name: `key-${at + 1}`,
      key: `${KEY}-${at + 1}`,
      tenant: `tenant-${at + 1}`,
    })),
  ];
  writeFileSync(join(folder, KNOWLEDGE_FILE), '{}');
  const path = database(folder, sizes.tables, sizes.rows);
  const sources = { world: { type: 'sqlite', path, knowledge: KNOWLEDGE_FILE } };
  const product = await startProduct({
    mode,
    folder,
    gateways: 1,
    workers: mode === 'team' ? 1 : 0,
    key: KEY,
    config: { sources, keys, providers: await instantProviders() },
  });
  await fill(product, sizes);
  return { product, sizes };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
