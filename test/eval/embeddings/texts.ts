import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { askAboutFiles, copyOfFiles } from '../files.eval';
import { idsOf, ndcgAt10, readRetrievalSet, TOP_TEN } from '../retrieval';
import { PARAPHRASES } from './paraphrases';
import { keptFolder, rowOf, sideBySide, someOf, type Rows } from './side-by-side';

const PUT_SIZE = 500;
const CONVERSATIONS = 16;
const WINDOW_TOKENS = 3000;

export async function documents(dataFolder: string, onlySet?: string): Promise<Rows> {
  const rows: Rows = {};
  for (const name of readdirSync(join(dataFolder, 'retrieval'))) {
    if (name !== (onlySet ?? name)) continue;
    const set = readRetrievalSet(join(dataFolder, 'retrieval', name));
    const both = await sideBySide(name, {
      async load(product) {
        for (let at = 0; at < set.documents.length; at += PUT_SIZE)
          await product.call('documents.put', {
            documents: set.documents.slice(at, at + PUT_SIZE),
          });
      },
      async measure(call) {
        const scores: number[] = [];
        for (const { text: question, relevant } of someOf(set.questions))
          scores.push(
            ndcgAt10(idsOf(await call('mcp.context', { question, ...TOP_TEN })), relevant),
          );
        return scores;
      },
    });
    rows[`${name}, nDCG@10`] = rowOf(both);
  }
  return rows;
}

/** Whether the default reply to a question about a folder of office files holds the answer. */
export async function files(dataFolder: string): Promise<Rows> {
  const [given, path] = [join(dataFolder, 'files/documents'), join(keptFolder('files'), 'folder')];
  const both = await sideBySide('files', {
    sources: { files: { type: 'files', path: copyOfFiles(given, path) } },
    measure: (call) => askAboutFiles(given, (question) => call('mcp.context', { question })),
  });
  const row = (holds: (place: number) => boolean) => {
    const scores = (results: typeof both.words) => results.map(({ place }) => holds(place));
    return rowOf({ words: scores(both.words), meaning: scores(both.meaning) });
  };
  return {
    'files, answer in the reply': row((place) => place >= 0),
    'files, answer in the first hit': row((place) => place === 0),
  };
}

/** Real agents' conversations as one chain, with the things said spread among its user turns. */
export function chainFrom(dataFolder: string) {
  const lines = readFileSync(join(dataFolder, 'transcripts', 'airline.jsonl'), 'utf8').split('\n');
  const real = lines
    .slice(0, CONVERSATIONS)
    .flatMap((line) => JSON.parse(line).messages)
    .filter(({ role }) => role !== 'system');
  const userTurns = real.filter(({ role }) => role === 'user');
  // The last quarter has none, or a window would hold some without recalling them.
  const step = (0.75 * userTurns.length) / PARAPHRASES.length;
  const before = new Map(PARAPHRASES.map(([said], at) => [userTurns[Math.floor(at * step)], said]));
  return real.flatMap((message) =>
    before.has(message)
      ? [
          { role: 'user', content: before.get(message) },
          { role: 'assistant', content: 'Noted.' },
          message,
        ]
      : message,
  );
}

export async function chains(dataFolder: string): Promise<Rows> {
  const chain = { chain_id: 'long', format: 'openai' };
  const { words, meaning } = await sideBySide('chains', {
    load: (product) => product.call('chain.sync', { ...chain, messages: chainFrom(dataFolder) }),
    async measure(call) {
      const found: boolean[] = [];
      for (const [said, question] of PARAPHRASES) {
        const { request } = await call('chain.render', {
          ...chain,
          question,
          max_tokens: WINDOW_TOKENS,
        });
        found.push(JSON.stringify(request).includes(said));
      }
      return found;
    },
  });
  const row = (half: number) => {
    const own = (all: boolean[]) => all.filter((_, at) => at % 2 === half);
    return rowOf({ words: own(words), meaning: own(meaning) });
  };
  return { 'chain recall, the pairs it was chosen on': row(0), 'chain recall, the others': row(1) };
}
