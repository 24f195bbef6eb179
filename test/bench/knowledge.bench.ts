// What a question costs with 5,000 terms and 10,000 verified queries, beside the same with none.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { applicationsIn, type FieldQuestion } from '../eval/field/applications';
import { median } from '../eval/table-recall';
import { startProduct } from '../support/product';
import { scratchFolder } from '../support/scratch';

const SIZE = { terms: 5000, queries: 10_000 };
/** The application with the most tables, and the one with the fewest. */
const isMeasured = ({ name }: { name: string }) => ['dolibarr', 'lahman'].includes(name);
const ROUNDS = { warming: 3, timed: 4 };

/** Entries in the questions' own words, so that every request finds some and has many to pass over. */
function knowledgeLike(questions: FieldQuestion[]) {
  const words = [
    ...new Set(questions.flatMap(({ question }) => question.match(/\p{L}{4,}/gu) ?? [])),
  ];
  let seed = 1;
  const word = () => words[(seed = (seed * 48_271) % 2_147_483_647) % words.length];
  const pick = (at: number) => questions[at % questions.length]!;
  return {
    terms: Array.from({ length: SIZE.terms }, (_none, at) => ({
      term: `${word()} ${word()}`,
      synonyms: [`${word()} ${word()} ${word()}`],
      meaning: `The ${word()} of each ${word()}, without ${word()} or ${word()}.`,
      tables: Object.keys(pick(at).needs).slice(0, 2),
    })),
    queries: Array.from({ length: SIZE.queries }, (_none, at) => ({
      question: `${pick(at).question} ${word()} ${word()}`,
      sql: `SELECT ${at}, * FROM (${pick(at).sql})`,
    })),
  };
}

export default async function benchKnowledge(dataFolder: string) {
  const rows: Record<string, object> = {};
  for (const { name, path, questions } of applicationsIn(dataFolder).filter(isMeasured)) {
    const file = join(scratchFolder(), 'knowledge.yaml');
    writeFileSync(file, stringify(knowledgeLike(questions)));
    const start = (knowledge: string[]) =>
      startProduct({ config: { sources: { db: { type: 'sqlite', path, knowledge } } } });
    const products = [await start([]), await start([file])];
    const began = performance.now();
    await products[1]!.call('mcp.context', { question: 'first', timeout_ms: 200_000 });
    const first = performance.now() - began;
    const times: number[][] = [[], []];
    for (let round = 0; round < ROUNDS.warming + ROUNDS.timed; round++)
      for (const { question } of questions)
        for (const [at, product] of products.entries()) {
          const since = performance.now();
          // A budget of its own keeps each round from the cache of replies.
          await product.call('mcp.context', { question, format: 'text', max_tokens: 4000 + round });
          if (round >= ROUNDS.warming) times[at]!.push(performance.now() - since);
        }
    await Promise.all(products.map((product) => product.stop()));
    const [none, full] = times.map(median) as [number, number];
    const rounded = (value: number) => Number(value.toFixed(2));
    rows[name] = {
      'none, ms': rounded(none),
      'with, ms': rounded(full),
      ratio: rounded(full / none),
      'first reply, ms': Math.round(first),
    };
  }
  console.table(rows);
}
