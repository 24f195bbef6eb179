import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Table, TableProfile } from '@hintgate/protocol';
import type { Key } from '@hintgate/relevance/tables/catalogue/node';
import { resolveStatement } from '@hintgate/relevance/tables/statement';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { openTestSource } from '@hintgate/sources/sqlite/testing/sources';
import { SQLITE } from '@hintgate/sql/dialects';
import { readStatement } from '@hintgate/sql/read-statement';

const keysOf = (index: TableIndex) => index.graph.nodes.flatMap(({ keys }) => keys);
const percent = (part: number, whole: number) => (whole ? Math.round((100 * part) / whole) : '');
const childOf = ({ child, columns }: Key) => `${child.table.name}.${columns[0]}`;

const pairsOf = ({ child, columns, parent, references }: Key) =>
  columns.map((column, at) =>
    [`${child.table.name}.${column}`, `${parent.table.name}.${references[at]}`].sort().join(' = '),
  );

/** How many of the distinct pairs of columns that the reference SQL joins are keys of the graph. */
function recall(index: TableIndex, statements: string[]) {
  const used = new Set(
    statements
      .flatMap(
        (sql) => resolveStatement(readStatement(sql, SQLITE), (name) => index.find(name)).joins,
      )
      .map((pair) =>
        pair
          .map(({ table, column }) => `${table.name}.${column}`)
          .sort()
          .join(' = '),
      ),
  );
  const among = (keys: Key[]) => new Set(keys.flatMap(pairsOf).filter((it) => used.has(it))).size;
  const keys = keysOf(index);
  return {
    'joins in SQL': used.size,
    'declared, %': percent(among(keys.filter(({ inferred }) => !inferred)), used.size),
    'or inferred, %': percent(among(keys), used.size),
  };
}

/** With the declared keys removed: how many of their columns get a key again, and the same one. */
function precision(index: TableIndex, profiles: Map<string, TableProfile>) {
  const declared = keysOf(index).filter(({ inferred }) => !inferred);
  const bare = index.tables.map((table): Table => ({ ...table, foreign_keys: [] }));
  const columns = new Set(declared.map(childOf));
  const truth = new Set(declared.flatMap(pairsOf));
  const guessed = keysOf(new TableIndex(bare, profiles)).filter((key) => columns.has(childOf(key)));
  const right = guessed.filter((key) => truth.has(pairsOf(key)[0]!));
  return {
    'keys removed': columns.size,
    guessed: guessed.length,
    'rightly, %': percent(right.length, guessed.length),
  };
}

export default async function evaluateJoins(dataFolder: string) {
  const rows: Record<string, object> = {};
  const root = join(dataFolder, 'field');
  for (const name of readdirSync(root)) {
    const source = openTestSource(join(root, name, 'db.sqlite'));
    const tables = await source.tables();
    const profiles = new Map<string, TableProfile>();
    for (const table of tables)
      if (table.kind === 'table') profiles.set(table.name, await source.profile(table.name));
    const statements = readFileSync(join(root, name, 'questions.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).sql);
    const index = new TableIndex(tables, profiles);
    rows[name] = { ...recall(index, statements), ...precision(index, profiles) };
  }
  console.table(rows);
}
