// Search among very many documents, against a plain FTS5 OR query on the same ones.
// SEARCH_DOCUMENTS sets their number.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import {
  idsOf,
  mean,
  ndcgAt10,
  quantile,
  readRetrievalSet,
  TOP_TEN,
  type Document,
} from '../eval/retrieval';
import { startProduct } from '../support/product';
import { scratchFolder } from '../support/scratch';

const TOTAL = Number(process.env.SEARCH_DOCUMENTS ?? 500_000);
const BATCH = 1000;
const FILLER_WORDS = 80;
const QUESTIONS = 150;

/** The real documents, spread among fillers whose words are drawn from theirs at random. */
function* batchesAround(real: Document[]) {
  const words = real.flatMap(({ text }) => text.split(' '));
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const phrase = (length: number) =>
    Array.from({ length }, () => words[Math.floor(random() * words.length)]).join(' ');
  const total = Math.max(TOTAL, real.length);
  let used = 0;
  for (let start = 0; start < total; start += BATCH) {
    yield Array.from({ length: Math.min(BATCH, total - start) }, (_, at): Document => {
      if (used * total <= (start + at) * real.length && used < real.length) return real[used++]!;
      const text = phrase(Math.round(FILLER_WORDS * (0.5 + random())));
      return { id: `filler-${start + at}`, title: phrase(6), text };
    });
  }
}

async function timed<T>(work: () => T | Promise<T>) {
  const start = performance.now();
  const value = await work();
  return { value, ms: performance.now() - start };
}

/** How long `request` takes, again and again, while `work` runs. */
async function meanwhile(work: Promise<unknown>, request: () => Promise<unknown>) {
  const times: number[] = [];
  const ended = work.then(() => true);
  do times.push((await timed(request)).ms);
  while (!(await Promise.race([ended, sleep(20, false)])));
  return `median ${quantile(times, 0.5).toFixed(1)} ms, 99% ${quantile(times, 0.99).toFixed(1)} ms`;
}

function plainIndex(puts: string[]) {
  const db = new Sqlite(join(scratchFolder(), 'plain.db'));
  db.exec(`PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000;
    CREATE VIRTUAL TABLE plain USING fts5(title, text, content = '', tokenize = 'porter');
    INSERT INTO plain (plain, rank) VALUES ('hashsize', 64000000)`);
  const insert = db.prepare('INSERT INTO plain (rowid, title, text) VALUES (?, ?, ?)');
  const ids: string[] = [];
  db.exec('BEGIN');
  for (const put of puts) {
    for (const { id, title, text } of JSON.parse(put).params.documents as Document[])
      insert.run(BigInt(ids.push(id) - 1), title, text);
  }
  db.exec('COMMIT');
  const query = db.prepare(
    'SELECT rowid FROM plain WHERE plain MATCH ? ORDER BY bm25(plain) LIMIT 10',
  );
  return (question: string) => {
    const words = question.match(/[\p{L}\p{N}]+/gu) ?? [];
    const rows = query.pluck().all(words.map((word) => `"${word}"`).join(' OR ')) as number[];
    return rows.map((row) => ids[row]!);
  };
}

export default async function searchBenchmark(dataFolder: string) {
  const set = readRetrievalSet(join(dataFolder, 'retrieval', 'scifact'));
  const step = Math.ceil(set.questions.length / QUESTIONS);
  const questions = set.questions.filter((_, at) => at % step === 0);
  // Made beforehand, or the point queries would wait for this process as well.
  const puts = Array.from(batchesAround(set.documents), (documents) =>
    JSON.stringify({ method: 'documents.put', params: { documents } }),
  );
  const product = await startProduct({ mode: 'embedded' });
  let gateway = product.first;
  const search = async (question: string) =>
    idsOf(await gateway.call('mcp.context', { ...TOP_TEN, question, timeout_ms: 600_000 }));
  const pointQuery = () => gateway.call('sql.query', { query: 'SELECT 1' });

  await pointQuery();
  const loading = timed(async () => {
    for (const put of puts) {
      const { error } = (await gateway.post(put)).body;
      if (error) throw new Error(error.message);
    }
    await search('loaded');
  });
  const duringLoad = await meanwhile(loading, pointQuery);
  console.log(`${TOTAL} documents put and indexed in ${((await loading).ms / 1000).toFixed(1)} s`);
  console.log(`A point query meanwhile: ${duringLoad}`);

  const slow = timed(() =>
    search(
      set.documents
        .slice(0, 15)
        .map(({ text }) => text)
        .join(' ')
        .slice(0, 30_000),
    ),
  );
  const duringSlow = await meanwhile(slow, pointQuery);
  console.log(`A point query during a search of ${(await slow).ms.toFixed(0)} ms: ${duringSlow}`);

  await gateway.stop();
  const plain = plainIndex(puts);
  gateway = await product.startGateway();
  const first = await timed(() => search('restarted'));
  console.log(`The first search after a restart: ${first.ms.toFixed(0)} ms`);

  const table: Record<string, Record<string, number>> = {};
  for (const [name, run] of Object.entries({
    'Hintgate, over HTTP': search,
    'plain FTS5 OR': plain,
  })) {
    const times = [];
    const scores = [];
    for (const { text, relevant } of questions) {
      const { value, ms } = await timed(() => run(text));
      times.push(ms);
      scores.push(ndcgAt10(value, relevant));
    }
    table[name] = {
      'median ms': Number(quantile(times, 0.5).toFixed(1)),
      'mean ms': Number(mean(times).toFixed(1)),
      '95% ms': Number(quantile(times, 0.95).toFixed(1)),
      'nDCG@10': Number(mean(scores).toFixed(4)),
    };
  }
  console.table(table);
  const [ours, theirs] = Object.values(table).map((row) => row['median ms']!);
  console.log(
    `${(theirs! / ours!).toFixed(1)} times as fast at the median of ${questions.length} questions`,
  );
}
