import { join } from 'node:path';
import { newWork, openTestSource } from '@hintgate/sources/sqlite/testing/sources';
import { groupBy } from '@hintgate/text/group-by';
import { ARMS, type Picked, readLines, writeLines } from './files';

interface Answer {
  id: string;
  arm: string;
  sql: string;
}

const MOST_ROWS = 100_000;
const LIMIT_MS = 20_000;

/** Numbers are equal to two decimal places, and equal to the text that spells them. */
function plain(cell: unknown) {
  const isNumber =
    typeof cell === 'number' || (typeof cell === 'string' && /^-?\d+(\.\d+)?$/.test(cell));
  return isNumber ? Number(Number(cell).toFixed(2)) : cell;
}

const contentOf = (rows: unknown[][], columns: number[]) =>
  rows
    .map((row) => JSON.stringify(columns.map((column) => plain(row[column]))))
    .sort()
    .join();

/**
 * `half`: at least half of the reference's columns are among the result's, value for value.
 * `strict`: all are, and they make the same rows. Order and further columns count in neither.
 */
export function compare(reference: unknown[][], result: unknown[][]) {
  const [wanted, given] = [[...(reference[0] ?? []).keys()], [...(result[0] ?? []).keys()]];
  const matches = wanted.map((column) =>
    given.filter((own) => contentOf(result, [own]) === contentOf(reference, [column])),
  );
  const makesSameRows = (taken: number[]): boolean =>
    contentOf(result, taken) === contentOf(reference, wanted.slice(0, taken.length)) &&
    (matches[taken.length]?.some((own) => makesSameRows([...taken, own])) ?? true);
  const found = matches.filter((columns) => columns.length > 0).length;
  return { half: found * 2 >= wanted.length, strict: makesSameRows([]) };
}

/** Writes each verdict to `graded.jsonl`. A question with no answer counts as wrong. */
export async function grade(folder: string, answersFile: string) {
  const answers = readLines<Answer>(answersFile);
  const picked = readLines<Picked>(join(folder, 'picked.jsonl'));
  const stray = answers.find(
    (answer) =>
      !picked.some(({ id }) => id === answer.id) || !ARMS.some((arm) => arm === answer.arm),
  );
  if (stray) throw new Error(`No question "${stray.id}" was asked in an arm "${stray.arm}".`);
  const graded = [];
  for (const [application, questions] of groupBy(picked, (one) => one.application)) {
    const source = openTestSource(join(folder, 'field', application, 'db.sqlite'));
    const rowsOf = async (sql: string) =>
      (await source.query(sql, { maxRows: MOST_ROWS }, newWork('grade', LIMIT_MS))).rows;
    for (const { id, question, sql: reference } of questions) {
      const wanted = await rowsOf(reference);
      for (const arm of ARMS) {
        const sql = answers.findLast((answer) => answer.id === id && answer.arm === arm)?.sql;
        const verdict = await (sql ? rowsOf(sql) : Promise.reject(new Error('No answer.'))).then(
          (rows) => ({ ...compare(wanted, rows), error: undefined }),
          (error: Error) => ({ half: false, strict: false, error: error.message }),
        );
        graded.push({ id, application, arm, ...verdict, question, sql, reference });
      }
    }
  }
  writeLines(join(folder, 'graded.jsonl'), graded);
  const groups = [
    ...groupBy(graded, ({ application, arm }) => `${application}, ${arm}`),
    ...groupBy(graded, ({ arm }) => `all, ${arm}`),
  ];
  return Object.fromEntries(
    groups.map(([name, own]) => [
      name,
      {
        questions: own.length,
        'half the columns': own.filter(({ half }) => half).length,
        strictly: own.filter(({ strict }) => strict).length,
        'failed or missing': own.filter(({ error }) => error).length,
      },
    ]),
  );
}
