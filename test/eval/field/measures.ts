import { setTimeout as sleep } from 'node:timers/promises';
import { measure } from '@hintgate/engine/evaluation/measures';
import { countTokens } from '@hintgate/text/tokens';
import { median } from '../table-recall';
import type { Application } from './applications';

type Ask = (params: object) => Promise<{ text?: string }>;

const SMALL_BUDGET = 1500;

/** Sends each question alone, as text: with default settings, and with a small budget. */
export async function askAll({ questions }: Application, ask: Ask) {
  const results = [];
  for (const labelled of questions) {
    const { question, needs } = labelled;
    const { text = '' } = await ask({ question, format: 'text' });
    const small = await ask({ question, format: 'text', max_tokens: SMALL_BUDGET });
    results.push({
      ...labelled,
      ...measure(text, needs),
      enoughWhenSmall: measure(small.text ?? '', needs).enough,
      tokens: countTokens(text),
    });
  }
  return results;
}

export type Result = Awaited<ReturnType<typeof askAll>>[number];

/** The share of the results for which a measure holds. */
export const percentOf = <Row>(results: Row[], name: keyof Row) =>
  Number(((100 * results.filter((result) => result[name]).length) / results.length).toFixed(1));

export function summaryOf(results: Result[]) {
  return {
    questions: results.length,
    'enough, %': percentOf(results, 'enough'),
    'at 1,500, %': percentOf(results, 'enoughWhenSmall'),
    'top 10, %': percentOf(results, 'topTen'),
    'all in full, %': percentOf(results, 'inFull'),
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

/** A score must not depend on how far a busy machine had got with the database's contents. */
export async function untilRead(ask: Ask) {
  const isReading = async () =>
    (await ask({ question: 'name', format: 'text' })).text?.includes('still being read');
  while (await isReading()) await sleep(200);
}
