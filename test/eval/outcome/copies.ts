import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type Question, readLines, writeLines } from './files';
import { recode, Renamer, type Renaming } from './renaming';

function renamerFor(db: Sqlite.Database, renaming: Renaming) {
  const names = (type: string) =>
    db.prepare('SELECT name FROM sqlite_schema WHERE type = ?').pluck().all(type) as string[];
  const columns = db.prepare('SELECT name FROM pragma_table_info(?)').pluck();
  const columnsOf = new Map(names('table').map((name) => [name, columns.all(name) as string[]]));
  const places = [
    ...(renaming.codes ?? []).flatMap((code) => code.places),
    ...(renaming.naming ?? []),
  ];
  for (const place of places) {
    const [table = '', column = ''] = place.split('.');
    if (!columnsOf.get(table)?.includes(column)) throw new Error(`There is no column ${place}.`);
  }
  return { renamer: new Renamer(renaming, columnsOf, names('index')), columnsOf };
}

/** The SQL that gives a column's new value from a row of the original. */
function cellOf(table: string, column: string, renamer: Renamer) {
  const [place, cell] = [`${table}.${column}`, `"${column}"`];
  if (renamer.isNaming(place)) return `renamed(${cell})`;
  const cases = (renamer.renaming.codes ?? []).flatMap(({ places, lookups = [], times, plus }) =>
    [...places.map((own) => ({ place: own, where: 'true' })), ...lookups]
      .filter((rows) => rows.place === place)
      .map(({ where }) => `WHEN ${where} THEN ${cell} * ${times} + ${plus}`),
  );
  return cases.length > 0 ? `CASE ${cases.join(' ')} ELSE ${cell} END` : cell;
}

function fill(copy: Sqlite.Database, renamer: Renamer, columnsOf: Map<string, string[]>) {
  copy.function('renamed', (text) => (typeof text === 'string' ? renamer.name(text) : text));
  const definitions = copy
    .prepare('SELECT tbl_name, sql FROM original.sqlite_schema WHERE sql IS NOT NULL')
    .raw()
    .all() as [string, string][];
  for (const [table, sql] of definitions) copy.exec(renamer.definition(table, sql));
  for (const [table, columns] of columnsOf) {
    const cells = columns.map((column) => cellOf(table, column, renamer)).join();
    copy.exec(`INSERT INTO main."${renamer.name(table)}" SELECT ${cells} FROM original."${table}"`);
  }
}

/** Whether the rows are the same, but for codes and names that the renaming has changed. */
function isSame(before: unknown[][], after: unknown[][], renamer: Renamer) {
  const forms = (cell: unknown) => [
    cell,
    ...(typeof cell === 'string' ? [renamer.name(cell)] : []),
    ...(typeof cell === 'number'
      ? (renamer.renaming.codes ?? []).map((code) => recode(code, cell))
      : []),
  ];
  return (
    before.length === after.length &&
    before.every((row, at) => row.every((cell, column) => forms(cell).includes(after[at]![column])))
  );
}

/** Writes a disguised copy of one application's database and questions. Fails if a result changes. */
export function buildCopy(from: string, renamingFile: string, to: string) {
  const original = new Sqlite(join(from, 'db.sqlite'), { readonly: true });
  const { renamer, columnsOf } = renamerFor(
    original,
    JSON.parse(readFileSync(renamingFile, 'utf8')),
  );
  mkdirSync(to, { recursive: true });
  rmSync(join(to, 'db.sqlite'), { force: true });
  const copy = new Sqlite(join(to, 'db.sqlite'));
  copy.exec('PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF');
  copy.prepare('ATTACH ? AS original').run(join(from, 'db.sqlite'));
  copy.transaction(() => fill(copy, renamer, columnsOf))();
  copy.exec('DETACH original');

  const rowsOf = (db: Sqlite.Database, sql: string) => db.prepare(sql).raw().all() as unknown[][];
  const originals = readLines<Question>(join(from, 'questions.jsonl'));
  const questions = originals.map((question) => {
    const sql = renamer.query(question.sql);
    if (!isSame(rowsOf(original, question.sql), rowsOf(copy, sql), renamer))
      throw new Error(`These give different rows:\n${question.sql}\n${sql}`);
    const needs = Object.entries(question.needs).map(([table, columns]) => [
      renamer.name(table),
      columns.map((column) => renamer.name(column)),
    ]);
    return { ...question, sql, needs: Object.fromEntries(needs) };
  });
  writeLines(join(to, 'questions.jsonl'), questions);
  original.close();
  copy.close();

  const renamed = (names: string[]) => {
    const distinct = [...new Set(names)];
    return `${distinct.filter((name) => renamer.name(name) !== name).length} of ${distinct.length}`;
  };
  return {
    'same rows': questions.length,
    'needed tables renamed': renamed(originals.flatMap(({ needs }) => Object.keys(needs))),
    'needed columns renamed': renamed(
      originals.flatMap(({ needs }) => Object.values(needs).flat()),
    ),
  };
}
