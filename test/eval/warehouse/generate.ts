import Database from 'better-sqlite3';
import { CORE_TABLES, SATELLITES } from './design';

const ROWS = 12;

interface Design {
  name: string;
  comment?: string;
  columns: string[];
}

const read = (text: string): Design[] =>
  text
    .trim()
    .split('\n')
    .map((line) => {
      const [head = '', columns = ''] = line.split(': ');
      const [name = '', comment] = head.split(' -- ');
      return { name, comment, columns: columns.split(', ') };
    });

const singular = (name: string) => name.replace(/ies$/, 'y').replace(/(?<=ss)es$|s$/, '');

function designs(count: number): Design[] {
  const core = read(CORE_TABLES);
  const satellites = read(SATELLITES).flatMap(({ name, columns }) =>
    core.map((table) => ({
      name: name.replace('*', table.name),
      columns: [
        `${singular(table.name)}_id>${table.name}`,
        ...columns.flatMap((column) =>
          column === 'COPY' ? table.columns.map((copied) => copied.replace('>', '~')) : column,
        ),
      ],
    })),
  );
  return [...core, ...satellites].slice(0, count);
}

function columnOf(design: string) {
  const [name = '', detail = ''] = design.split(/[>~=]/);
  if (/[>~]/.test(design)) {
    const key = design.includes('>') ? ` REFERENCES ${detail} (id)` : '';
    return { sql: `"${name}" INTEGER${key}`, cell: (row: number) => ((row * 5) % ROWS) + 1 };
  }
  if (detail) {
    const values = detail.split('|');
    return { sql: `"${name}" TEXT`, cell: (row: number) => values[row % values.length] };
  }
  if (/_(on|at|dt|date)$|^(day|deadline)$/.test(name))
    return { sql: `"${name}" DATE`, cell: (row: number) => `2026-03-${10 + row}` };
  if (/name|title|body|note|message|label|email|street|url|subject|company|tag|plate/.test(name))
    return { sql: `"${name}" TEXT`, cell: (row: number) => `x${name.length}q${row}` };
  return { sql: `"${name}" NUMERIC`, cell: (row: number) => (row * 37 + name.length) % 100 };
}

/** Writes one connected schema of 1,000 tables, each with a few rows. */
export function generateWarehouse(path: string): void {
  const database = new Database(path);
  database.pragma('foreign_keys = OFF');
  database.transaction(() => {
    for (const { name, comment, columns: designed } of designs(1000)) {
      const columns = designed.map(columnOf);
      const definitions = ['id INTEGER PRIMARY KEY', ...columns.map(({ sql }) => sql)];
      database.exec(
        `CREATE TABLE ${name} (${comment ? ` -- ${comment}` : ''}\n  ${definitions.join(',\n  ')}\n)`,
      );
      const insert = database.prepare(
        `INSERT INTO ${name} VALUES (?${', ?'.repeat(columns.length)})`,
      );
      for (let row = 0; row < ROWS; row++)
        insert.run(row + 1, ...columns.map(({ cell }) => cell(row)));
    }
  })();
  database.close();
}
