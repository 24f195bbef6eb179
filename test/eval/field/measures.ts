import { countTokens } from '@hintgate/text/tokens';
import { median } from '../table-recall';
import type { Application, FieldQuestion } from './applications';

type Ask = (params: object) => Promise<{ text?: string }>;

const SMALL_BUDGET = 1500;
/** Comments, values and the targets of keys, in which a column's name does not count as shown. */
const ASIDES = /\/\*.*?\*\/|'(?:[^']|'')*'|->\S+| -- .*/g;

/** The tables that a text reply lists under `schema` and `outline`, in its order, with their columns. */
export function tablesShown(text: string) {
  const shown = new Map<string, { hint: string; columns: Set<string> }>();
  let hint = '';
  for (const line of text.split('\n')) {
    hint = /^## (\w+)/.exec(line)?.[1] ?? hint;
    const [, name, columns] = /^("[^"]+"|[^\s:]+)(?: \([^)]*\))?: (.*)/.exec(line) ?? [];
    if (!name || !['schema', 'outline'].includes(hint)) continue;
    const words = columns!.replace(ASIDES, ' ').match(/"[^"]+"|[^\s,(){}]+/g) ?? [];
    const unquoted = (word: string) => word.replaceAll('"', '');
    shown.set(unquoted(name), { hint, columns: new Set(words.map(unquoted)) });
  }
  return shown;
}

const isEnough = (text: string, { needs }: FieldQuestion) => {
  const shown = tablesShown(text);
  return Object.entries(needs).every(
    ([table, columns]) =>
      shown.has(table) && columns.every((column) => shown.get(table)!.columns.has(column)),
  );
};

/** Sends each question alone, as text: with default settings, and with a small budget. */
export async function askAll({ questions }: Application, ask: Ask) {
  const results = [];
  for (const labelled of questions) {
    const { question, needs } = labelled;
    const { text = '' } = await ask({ question, format: 'text' });
    const small = await ask({ question, format: 'text', max_tokens: SMALL_BUDGET });
    const shown = tablesShown(text);
    const tables = Object.keys(needs);
    results.push({
      ...labelled,
      enough: isEnough(text, labelled),
      enoughWhenSmall: isEnough(small.text ?? '', labelled),
      topTen: tables.every((table) => [...shown.keys()].slice(0, 10).includes(table)),
      inFull: tables.every((table) => shown.get(table)?.hint === 'schema'),
      isGuess: /\bis a guess\b/.test(text),
      tokens: countTokens(text),
    });
  }
  return results;
}

export type Result = Awaited<ReturnType<typeof askAll>>[number];

export function summaryOf(results: Result[]) {
  const percent = (name: keyof Result) =>
    Number(((100 * results.filter((result) => result[name]).length) / results.length).toFixed(1));
  return {
    questions: results.length,
    'enough, %': percent('enough'),
    'at 1,500, %': percent('enoughWhenSmall'),
    'top 10, %': percent('topTen'),
    'all in full, %': percent('inFull'),
    'median tokens': median(results.map(({ tokens }) => tokens)),
  };
}

/** One row for each application, then for all, and for the replies that did and did not call themselves a guess. */
export function printScores(byApplication: Record<string, Result[]>) {
  const all = Object.values(byApplication).flat();
  const rows = {
    ...byApplication,
    all,
    'called a guess': all.filter(({ isGuess }) => isGuess),
    'not called one': all.filter(({ isGuess }) => !isGuess),
  };
  console.table(
    Object.fromEntries(Object.entries(rows).map(([name, results]) => [name, summaryOf(results)])),
  );
}
