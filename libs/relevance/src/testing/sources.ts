import type { Table, TableProfile } from '@hintgate/protocol';
import { SQLITE } from '@hintgate/sql/dialects';
import { selectTables } from '../tables/select-tables';
import type { RankedSource, SelectionRequest } from '../tables/selection';
import { TableIndex } from '../tables/table-index';
import { Usage } from '../tables/usage';
import { ValueIndex } from '../tables/value-index';

/** From `name: column, column>table, column=a|b`. The first column is the primary key. */
function tableOf(line: string): Table {
  const [name = '', list = ''] = line.trim().split(': ');
  const columns = list.split(', ');
  const nameOf = (column: string) => column.split(/[>=]/)[0]!;
  return {
    name,
    kind: 'table',
    columns: columns.map((column) => ({ name: nameOf(column), type: '' })),
    primary_key: [nameOf(columns[0]!)],
    foreign_keys: columns
      .filter((column) => column.includes('>'))
      .map((column) => ({
        columns: [nameOf(column)],
        table: column.split('>')[1]!,
        references: ['id'],
      })),
    indexes: [],
  };
}

/** A source with one table for each line. */
export function sourceOf(text: string, name = 'db'): RankedSource {
  const lines = text.trim().split('\n');
  const index = new TableIndex(lines.map(tableOf));
  const values = new ValueIndex();
  for (const [at, line] of lines.entries()) {
    const columns = Array.from(
      line.matchAll(/([^\s,]+)=([^,]+)/g),
      ([, column = '', list = '']) => ({ column, values: list.split('|'), complete: true }),
    );
    values.set(index.tables[at]!.name, columns);
  }
  return { name, index, values, usage: new Usage(index, SQLITE) };
}

/** The same with contents: each table has 50 rows, or as many as `rows` says. */
export function filledSourceOf(text: string, rows: Record<string, number> = {}): RankedSource {
  const source = sourceOf(text);
  const { tables } = source.index;
  const profileOf = ({ name, columns }: Table): TableProfile => {
    const rowsRead = rows[name] ?? 50;
    const valuesOf = (column: string) => source.values.fewValues(name, column);
    return {
      rowsRead,
      complete: true,
      columns: columns.map(({ name: column }) => ({
        column,
        filled: rowsRead,
        distinct: rowsRead,
        holds: valuesOf(column) ? 'text' : column.endsWith('_at') ? 'dates' : 'integers',
      })),
      values: columns.flatMap(({ name: column }) => {
        const values = valuesOf(column);
        return values ? { column, values, complete: true } : [];
      }),
    };
  };
  const index = new TableIndex(tables, new Map(tables.map((one) => [one.name, profileOf(one)])));
  return { ...source, index, usage: new Usage(index, SQLITE) };
}

export const select = (source: RankedSource, request: Partial<SelectionRequest>) =>
  selectTables({ pinned: [], ...request }, [source]);

export const chosenFor = (source: RankedSource, question: string) =>
  select(source, { question }).tables.map(({ table }) => table.name);

export const MUSIC_SHOP = `
artists: id, name=AC/DC|Led Zeppelin|Antônio Jobim
albums: id, title, artist_id>artists
genres: id, name=Rock|Jazz|Hip Hop
formats: id, name
tracks: id, name=Money|Time, album_id>albums, genre_id>genres, format_id>formats, composer, unit_price
playlists: id, name
playlist_tracks: id, playlist_id>playlists, track_id>tracks
employees: id, full_name=张三|李四, hire_date
customers: id, full_name, country=Germany|Brazil|US, city=北京市|Lyon, support_rep_id>employees
invoices: id, customer_id>customers, invoice_date, total
invoice_lines: id, invoice_id>invoices, track_id>tracks, unit_price, quantity`;
