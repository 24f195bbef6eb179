import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '@hintgate/text/group-by';
import { countTokens } from '@hintgate/text/tokens';
import Sqlite from 'better-sqlite3';
import { startProduct } from '../../support/product';
import { median } from '../table-recall';
import { ARMS, type Picked, type Question, readLines, writeLines } from './files';

const SEED = 'outcome-1';
const PER_APPLICATION = 12;
const BLIND_TOKENS = 4000;
/** Tables are profiled in the background, and replies settle when that is done. */
const SETTLE_MS = 8000;

/** Each kind of question has its share, in an order that only the seed decides. */
function pick(application: string, questions: Question[]): Picked[] {
  const draw = ({ id }: Picked) => createHash('sha256').update(`${SEED} ${id}`).digest('hex');
  const shuffled = questions
    .map((question, at) => ({ id: `${application}-${at + 1}`, application, ...question }))
    .sort((a, b) => draw(a).localeCompare(draw(b)));
  return [...groupBy(shuffled, ({ kind }) => kind).values()]
    .flatMap((own) => own.map((question, at) => ({ question, turn: (at + 0.5) / own.length })))
    .sort((a, b) => a.turn - b.turn)
    .slice(0, PER_APPLICATION)
    .map(({ question }) => question);
}

/** With no ranking: the column names of the tables that have rows, largest first, while they fit. */
function blindList(path: string) {
  const db = new Sqlite(path, { readonly: true });
  const names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const tables = (names as string[]).map((name) => ({
    rows: db.prepare(`SELECT count(*) FROM "${name}"`).pluck().get() as number,
    line: `${name}: ${db.prepare('SELECT name FROM pragma_table_info(?)').pluck().all(name).join(', ')}\n`,
  }));
  db.close();
  let list = '';
  let left = BLIND_TOKENS;
  for (const { rows, line } of tables.sort((a, b) => b.rows - a.rows)) {
    if (rows === 0 || countTokens(line) > left) continue;
    list += line;
    left -= countTokens(line);
  }
  return list;
}

const promptOf = (context: string, question: string) =>
  `This is all that you can know of a SQLite database. You cannot run queries or ask for more.

<database>
${context.trim()}
</database>

Write one SQLite SELECT statement that answers the question. If you are unsure, give your best guess.

Question: ${question}
`;

/** Writes `picked.jsonl`, and `prompts/ARM/ID.txt` for each question and arm. */
export async function writePrompts(folder: string) {
  const picked: Picked[] = [];
  const tokens: Record<string, object> = {};
  for (const arm of ARMS) mkdirSync(join(folder, 'prompts', arm), { recursive: true });
  for (const application of readdirSync(join(folder, 'field'))) {
    const path = join(folder, 'field', application, 'db.sqlite');
    const questions = pick(application, readLines(join(path, '../questions.jsonl')));
    const product = await startProduct({ config: { sources: { db: { type: 'sqlite', path } } } });
    const replyTo = async (question: string): Promise<string> =>
      (await product.call('mcp.context', { question, format: 'text' })).text;
    await replyTo('warm up');
    await sleep(SETTLE_MS);
    const blind = blindList(path);
    const sizes: number[] = [];
    for (const { id, question } of questions) {
      const contexts = { reply: await replyTo(question), blind };
      for (const arm of ARMS)
        writeFileSync(join(folder, 'prompts', arm, `${id}.txt`), promptOf(contexts[arm], question));
      sizes.push(countTokens(contexts.reply));
    }
    await product.stop();
    picked.push(...questions);
    tokens[application] = {
      'reply, median tokens': median(sizes),
      'blind, tokens': countTokens(blind),
    };
  }
  writeLines(join(folder, 'picked.jsonl'), picked);
  return tokens;
}
