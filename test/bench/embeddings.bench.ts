// What embeddings cost: start-up and memory, embedding 1,000 tables, a new question, and search among
// EMBEDDED_PASSAGES passages. The local model would take hours over those, so an endpoint in this
// process gives them vectors of the same width. EMBEDDINGS_PARTS names `tables` or `passages`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { labelledSets } from '../eval/labelled-sets';
import { quantile, readRetrievalSet, TOP_TEN } from '../eval/retrieval';
import { CACHED_MODEL, mockEmbeddings, untilIndexed, wordVectors } from '../support/embeddings';
import { sqliteFile, startProduct, type Product } from '../support/product';
import Sqlite from 'better-sqlite3';

const TABLES = 1000;
const PASSAGES = Number(process.env.EMBEDDED_PASSAGES ?? 100_000);
const QUESTIONS = 150;
const LONGEST_MS = 20 * 60_000;

/** From Linux's /proc. Processor time says more than the clock does on a busy machine. */
function usageOf({ first: { pid } }: Product) {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ');
  const kilobytes = /VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1];
  return {
    cpuMs: 10 * (Number(stat[11]) + Number(stat[12])),
    megabytes: Math.round(Number(kilobytes) / 1024),
  };
}

async function measure(
  config: Record<string, unknown>,
  load: (product: Product) => unknown,
  requests: object[],
) {
  const started = performance.now();
  const product = await startProduct({ config });
  const readyMs = Math.round(performance.now() - started);
  await load(product);
  await untilIndexed(product, {}, LONGEST_MS);
  const [indexedMs, indexed] = [performance.now() - started, usageOf(product)];
  const times: number[] = [];
  for (const params of requests) {
    const before = performance.now();
    await product.call('mcp.context', params);
    times.push(performance.now() - before);
  }
  const { cpuMs, megabytes } = usageOf(product);
  await product.stop();
  const rounded = (value: number) => Number(value.toFixed(1));
  return {
    'ready, ms': readyMs,
    'indexed, s': rounded(indexedMs / 1000),
    'its CPU, s': rounded(indexed.cpuMs / 1000),
    'first, ms': rounded(times[0]!),
    'median, ms': rounded(quantile(times, 0.5)),
    '95%, ms': rounded(quantile(times, 0.95)),
    'mean CPU, ms': rounded((cpuMs - indexed.cpuMs) / times.length),
    'memory, MB': megabytes,
  };
}

const spread = <T>(all: T[]) => all.filter((_, at) => at % Math.ceil(all.length / QUESTIONS) === 0);

/** Spider's tables, and enough of BIRD's to make a thousand. */
async function tables(dataFolder: string) {
  const sets = [...labelledSets(dataFolder)];
  const { path, questions } = sets.find(({ name }) => name === 'spider-syn')!;
  const tablesOf = (file: string) =>
    new Sqlite(file)
      .prepare<[], { name: string; sql: string }>(
        "SELECT lower(name) AS name, sql FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'",
      )
      .all();
  const taken = new Set(tablesOf(path).map(({ name }) => name));
  const more = tablesOf(sets.find(({ name }) => name === 'bird')!.path)
    .filter(({ name }) => !taken.has(name))
    .slice(0, TABLES - taken.size);
  sqliteFile(path, `BEGIN; ${more.map(({ sql }) => sql).join(';')}; COMMIT`);
  const sources = { db: { type: 'sqlite', path } };
  const requests = spread(questions).map(({ question }) => ({ question, format: 'text' }));
  return {
    '1,000 tables, words': await measure({ sources }, () => {}, requests),
    '1,000 tables, local': await measure({ sources, embeddings: CACHED_MODEL }, () => {}, requests),
  };
}

/** Each passage is a run of words from SciFact's abstracts. */
async function passages(dataFolder: string) {
  const { documents, questions } = readRetrievalSet(join(dataFolder, 'retrieval', 'scifact'));
  const words = documents.flatMap(({ text }) => text.split(' '));
  const step = Math.floor(words.length / PASSAGES);
  async function load(product: Product) {
    for (let first = 0; first < PASSAGES; first += 1000) {
      const some = Array.from({ length: 1000 }, (_, at) => first + at);
      const put = some.map((id) => ({
        id,
        text: words.slice(id * step, id * step + 40).join(' '),
      }));
      await product.call('documents.put', { documents: put });
    }
  }
  const endpoint = await mockEmbeddings(wordVectors([], 384));
  const requests = spread(questions).map(({ text }) => ({ question: text, ...TOP_TEN }));
  return {
    [`${PASSAGES} passages, words`]: await measure({ sources: {} }, load, requests),
    [`${PASSAGES} passages, endpoint`]: await measure(
      { sources: {}, embeddings: endpoint.settings },
      load,
      requests,
    ),
  };
}

export default async function embeddingsBenchmark(dataFolder: string) {
  const parts = { tables, passages };
  for (const name of process.env.EMBEDDINGS_PARTS?.split(',') ?? Object.keys(parts))
    console.table(await parts[name](dataFolder));
}
