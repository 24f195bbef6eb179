import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applicationsIn } from '../field/applications';
import { askAll, type Result } from '../field/measures';
import { labelledSets } from '../labelled-sets';
import { TOP_TEN } from '../table-recall';
import { keptFolder, rowOf, sideBySide, someOf, type Rows } from './side-by-side';

/** Vectors are kept for a database's path, so it gets the same one in each run. */
function sourcesFor(name: string, original: string, more = {}) {
  const path = join(keptFolder(name), 'db.sqlite');
  copyFileSync(original, path);
  return { db: { type: 'sqlite', path, ...more } };
}

/** The language of each application's names and comments, where that is not English. */
const SCHEMA_LANGUAGE = { crmeb: 'zh' };

export async function field(dataFolder: string): Promise<Rows> {
  type Answer = Result & { isForeign: boolean };
  const all: Record<'words' | 'meaning', Answer[]> = { words: [], meaning: [] };
  for (const application of applicationsIn(dataFolder)) {
    const { name, path } = application;
    const both = await sideBySide(name, {
      sources: sourcesFor(name, path),
      measure: (call) => askAll(application, (params) => call('mcp.context', params)),
    });
    const isForeign = ({ lang }: Result) => lang !== undefined && lang !== SCHEMA_LANGUAGE[name];
    for (const side of ['words', 'meaning'] as const)
      all[side].push(...both[side].map((one) => ({ ...one, isForeign: isForeign(one) })));
  }
  const row = (key: 'topTen' | 'enough' | 'inFull', counts = (_answer: Answer) => true) => {
    const scores = (answers: Answer[]) => answers.filter(counts).map((one) => one[key]);
    return rowOf({ words: scores(all.words), meaning: scores(all.meaning) });
  };
  return {
    'field, top 10': row('topTen'),
    'field, top 10, in another language': row('topTen', ({ isForeign }) => isForeign),
    'field, enough': row('enough'),
    'field, all in full': row('inFull'),
  };
}

export async function tables(dataFolder: string, onlySet?: string): Promise<Rows> {
  const rows: Rows = {};
  for (const { name, path, questions } of labelledSets(dataFolder)) {
    if (name !== (onlySet ?? name)) continue;
    const both = await sideBySide(name, {
      sources: sourcesFor(name, path),
      async measure(call) {
        const found: boolean[] = [];
        for (const { question, tables: needed } of someOf(questions)) {
          const params = { question, context_hint: 'schema', format: 'text', ...TOP_TEN };
          const { text } = await call('mcp.context', params);
          const listed = text.split('\n').map((line) => /^"?(.*?)"?(?: \(|: )/.exec(line)?.[1]);
          found.push(needed.every((table) => listed.includes(table)));
        }
        return found;
      },
    });
    rows[`${name}, top 10`] = rowOf(both);
  }
  return rows;
}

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
    sources: sourcesFor('spider-syn', reworded!.path, { knowledge }),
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
