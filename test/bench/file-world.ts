import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runAsOwner } from '../../libs/sources/src/duckdb/testing/sources';
import { docxOf, pdfOf, pptxOf, xlsxOf, type Drawn } from '../support/office-files';
import { startProduct, type Mode } from '../support/product';
import { scratchFolder } from '../support/scratch';
import type { Case } from './method-cases';
import { KEY, prose, sizesAt, type World } from './world';

const LINES_ON_A_PAGE = 40;

const linesOf = (page: string) => page.split('\n');

/** Each format of document, made from pages of text. */
const FORMATS: Record<string, (pages: string[]) => string | Buffer | Promise<Buffer>> = {
  md: (pages) => pages.map((page, at) => `# Page ${at}\n\n${page}\n`).join('\n'),
  html: (pages) => pages.map((page, at) => `<h1>Page ${at}</h1><p>${page}</p>`).join(''),
  csv: (pages) =>
    `page,text\n${pages.flatMap((page, at) => linesOf(page).map((line) => `${at},${line}\n`)).join('')}`,
  ipynb: (pages) =>
    JSON.stringify({ cells: pages.map((source) => ({ cell_type: 'markdown', source })) }),
  pdf: (pages) =>
    pdfOf(pages.map((page) => linesOf(page).map((line, at): Drawn => [50, 60 + 14 * at, line]))),
  docx: (pages) =>
    docxOf(
      pages
        .flatMap(linesOf)
        .map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`)
        .join(''),
    ),
  pptx: pptxOf,
  xlsx: (pages) =>
    xlsxOf((book) => {
      const rows = pages.flatMap((page, at) => linesOf(page).map((line) => [at, line]));
      book.addWorksheet('Pages').addRows([['page', 'text'], ...rows]);
    }),
};

function save({ product }: Pick<World, 'product'>, name: string, content: string | Buffer) {
  writeFileSync(join(product.folder, 'draft'), content);
  renameSync(join(product.folder, 'draft'), join(product.folder, name));
}

const csvOf = (rows: number, seed: number) =>
  `id,kind,amount\n${Array.from({ length: rows }, (_, at) => `${at},kind ${at % 9},${(at + seed) / 8}\n`).join('')}`;

/** A product on a folder of data files and a folder of documents. */
export async function startFileWorld(mode: Mode, factor: number): Promise<World> {
  const sizes = sizesAt(factor);
  const folder = scratchFolder();
  for (const name of ['tables', 'documents']) mkdirSync(join(folder, name));
  const table = (name: string) => join(folder, 'tables', name);
  writeFileSync(table('in_csv.csv'), csvOf(sizes.fileRows, 0));
  await runAsOwner(
    ':memory:',
    `COPY (FROM '${table('in_csv.csv')}') TO '${table('in_parquet.parquet')}';
     COPY (FROM '${table('in_csv.csv')}') TO '${table('in_jsonl.jsonl')}' (FORMAT json)`,
  );
  const rows = Array.from({ length: sizes.fileRows / 10 }, (_, at) => [
    at,
    `kind ${at % 9}`,
    at / 8,
  ]);
  const fill = (book: any) =>
    book.addWorksheet('Sheet1').addRows([['id', 'kind', 'amount'], ...rows]);
  writeFileSync(table('in_xlsx.xlsx'), await xlsxOf(fill));
  for (let at = 0; at < sizes.files; at++)
    writeFileSync(join(folder, 'documents', `${at}.md`), prose(at, 300));
  const sources = {
    tables: { type: 'duckdb', path: 'tables', timeout_ms: 120_000 },
    documents: { type: 'files', path: 'documents' },
  };
  const config = { sources, keys: [{ name: 'bench', key: KEY, admin: true }] };
  const workers = mode === 'team' ? 1 : 0;
  return {
    product: await startProduct({ mode, folder, gateways: 1, workers, key: KEY, config }),
    sizes,
  };
}

const totalsOf = (table: string, at: number) => ({
  query: `SELECT kind, sum(amount) FROM ${table} WHERE id > ${at} GROUP BY kind`,
  timeout_ms: 120_000,
});

export const FILE_CASES: Case[] = [
  ...['csv', 'parquet', 'jsonl', 'xlsx'].map((format): Case => ({
    method: 'sql.query',
    label: `totals of a ${format} file`,
    tool: 'sql_query',
    params: (at) => totalsOf(`in_${format}`, at),
  })),
  {
    method: 'mcp.context',
    label: 'a question on data files',
    tool: 'get_context',
    params: (at) => ({ question: `amount by kind in ${at}`, context_hint: 'schema+sample_data' }),
  },
  {
    method: 'sql.query',
    label: 'on a csv file just saved',
    tool: 'sql_query',
    params(at, world) {
      save(world, 'tables/in_csv.csv', csvOf(world.sizes.fileRows, at));
      return totalsOf('in_csv', at);
    },
  },
  {
    method: 'mcp.context',
    label: 'search in a folder',
    tool: 'get_context',
    params: (at) => ({ question: prose(at + 5e5, 6), context_hint: 'search' }),
  },
  ...Object.entries(FORMATS).map(([format, make]): Case => ({
    method: 'mcp.context',
    label: `until a saved ${format} is found`,
    async params(at, world) {
      const pages = Array.from({ length: world.sizes.pages }, (_page, page) =>
        Array.from({ length: LINES_ON_A_PAGE }, (_line, line) =>
          prose(at + page * 100 + line, 10),
        ).join('\n'),
      );
      save(world, `documents/saved.${format}`, await make([...pages, `mark${at} was found`]));
      return { question: `mark${at}`, context_hint: 'search' };
    },
    until: (at) => `mark${at} was found`,
  })),
];
