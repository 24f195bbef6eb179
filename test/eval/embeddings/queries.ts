import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { labelledSets } from '../labelled-sets';
import { keptCopy, keptFolder, rowOf, sideBySide, someOf, type Rows } from './side-by-side';

/**
 * Spider's questions are the verified ones, and Spider-Syn's rewordings are asked. Half of those
 * have no verified query of the same SQL, and are best served none.
 */
export async function queries(dataFolder: string): Promise<Rows> {
  const sets = [...labelledSets(dataFolder)];
  const [plain, reworded] = ['spider', 'spider-syn'].map((name) =>
    sets.find((set) => set.name === name)!,
  );
  const originals = new Map(plain!.questions.map((one) => [one.id, one]));
  const bySql = new Map(
    reworded!.questions
      .filter((one) => (originals.get(one.id)?.question ?? one.question) !== one.question)
      .map((one) => [one.sql, one]),
  );
  const asked = someOf([...bySql.values()]);
  const verified = asked.filter((_, at) => at % 2 === 0).map((one) => originals.get(one.id)!);
  const knowledge = join(keptFolder('queries'), 'knowledge.json');
  writeFileSync(
    knowledge,
    JSON.stringify({ queries: verified.map(({ question, sql }) => ({ question, sql })) }),
  );
  const { words, meaning } = await sideBySide('spider-syn', {
    sources: { db: { type: 'sqlite', path: keptCopy('spider-syn', reworded!.path), knowledge } },
    async measure(call) {
      const served: string[][] = [];
      for (const { question } of asked) {
        const { context } = await call('mcp.context', { question, context_hint: 'knowledge' });
        served.push(context.knowledge.map((entry) => entry.question));
      }
      return served;
    },
  });
  const row = (half: number, holds: (served: string[], at: number) => boolean) => {
    const scores = (all: string[][]) => all.filter((_, at) => at % 2 === half).map(holds);
    return rowOf({ words: scores(words), meaning: scores(meaning) });
  };
  const ofOtherDatabase = (served: string[], at: number) =>
    served.some(
      (text) => verified.find(({ question }) => question === text)?.db !== asked[2 * at + 1]!.db,
    );
  return {
    'verified query served': row(0, (served, at) => served.includes(verified[at]!.question)),
    'verified query first': row(0, ([first], at) => first === verified[at]!.question),
    'with none, one of another database served': row(1, ofOtherDatabase),
  };
}
