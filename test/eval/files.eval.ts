// Whether the default reply to a question about a folder of office files holds the answer.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from '@hintgate/text/tokens';
import { startProduct } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';
import { quantile } from './retrieval';

const QUESTIONS = 'questions.jsonl';

const plain = (text: string) => text.replace(/\s+/g, ' ').toLowerCase();

/** The folder without its questions. */
export function copyOfFiles(given: string, path: string) {
  cpSync(given, path, { recursive: true, filter: (file) => !file.endsWith(QUESTIONS) });
  return path;
}

/** For each question, the place of the first hit that holds its answer, or -1. */
export async function askAboutFiles(given: string, ask: (question: string) => Promise<any>) {
  const lines = readFileSync(join(given, QUESTIONS), 'utf8').split('\n').filter(Boolean);
  const results = [];
  for (const { file, question, answer } of lines.map((line) => JSON.parse(line))) {
    const { context } = await ask(question);
    const place = (context.search ?? []).findIndex(
      ({ title = '', text, metadata }) =>
        metadata?.path === file && plain(`${title} ${text}`).includes(plain(answer)),
    );
    if (place < 0) console.log(`Missed in ${file}: ${question}`);
    results.push({ place, tokens: countTokens(JSON.stringify(context)) });
  }
  return results;
}

export default async function evaluateFiles(dataFolder: string) {
  const given = join(dataFolder, 'files/documents');
  if (!existsSync(given)) return console.log(`There is no ${given}, so no files are searched.`);
  const path = copyOfFiles(given, scratchFolder());
  const config = { sources: { files: { type: 'files', path } } };
  const product = await startProduct({ config, mode: 'embedded' });
  const ask = (question: string, more = {}) => product.call('mcp.context', { question, ...more });
  await eventually(async () => {
    const { text } = await ask('ready', { format: 'text', timeout_ms: 30_000 });
    if (text.includes('still being indexed')) throw new Error(text);
  });

  const results = await askAboutFiles(given, ask);
  console.table([
    {
      questions: results.length,
      'answer in the reply': results.filter(({ place }) => place >= 0).length,
      'in the first hit': results.filter(({ place }) => place === 0).length,
      'median tokens': quantile(
        results.map(({ tokens }) => tokens),
        0.5,
      ),
    },
  ]);
  await product.stop();
}
