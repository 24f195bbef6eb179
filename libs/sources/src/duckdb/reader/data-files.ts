// The tables in a source's data files, each named after its file or sheet.
import { extname, parse } from 'node:path';
import type { Column } from '@hintgate/protocol';
import { messageOf } from '@hintgate/protocol/errors';
import { pathLiteral } from '../dialect';
import { unreadable, type DataFile, type Listing } from '../files';
import { csvTable } from '../text/csv';
import { jsonTable } from '../text/json-lines';
import type { TextTable } from '../text/text-table';
import { typedTable } from '../text/typed-table';
import { NO_KEYS, uniqueNames, type Relation } from './relation';
import type { Session } from './session';

export interface FileTable extends Pick<Relation, 'from' | 'rowNumber' | 'rows' | 'fault'> {
  columns: Column[];
  notes: string[];
  /** Where its workbook has several. */
  sheet?: string;
}

async function parquetTable(session: Session, { path }: DataFile): Promise<FileTable> {
  const from = `read_parquet(${pathLiteral(path)}, hive_partitioning = false)`;
  const columns = await session.all<Column>(
    `SELECT column_name AS name, column_type AS type FROM (DESCRIBE FROM ${from})`,
  );
  const [rows = 0] = await session.counts(`SELECT count(*) FROM ${from}`);
  return { from, columns, rows, rowNumber: 'file_row_number', notes: [] };
}

async function tablesIn(
  session: Session,
  file: DataFile,
  quotesTitles: boolean,
): Promise<FileTable[]> {
  const typed = (text: TextTable): Promise<FileTable> => typedTable(session, text, quotesTitles);
  if (file.stats.size === 0) throw new Error('it is empty.');
  switch (file.format) {
    case 'parquet':
      return [await parquetTable(session, file)];
    case 'csv':
      return [await typed(await csvTable(session, file))];
    case 'json':
      return [await typed(await jsonTable(session, file))];
    case 'excel': {
      const { sheetTables } = await import('../text/excel');
      const sheets = await sheetTables(session, file);
      const tables: FileTable[] = [];
      for (const [sheet, text] of sheets)
        tables.push({ ...(await typed(text)), ...(sheets.size > 1 && { sheet }) });
      return tables;
    }
    case 'database':
      throw new Error('a DuckDB file needs a source of its own.');
    case 'other spreadsheet':
      throw new Error(`${extname(file.name)} is not supported. Save it as .xlsx.`);
  }
}

/** DuckDB's further lines quote the file, with whatever is hidden in it. */
export const causeOf = (error: unknown, { path, name }: DataFile): string =>
  messageOf(error).split('\n', 1)[0]!.replaceAll(path, name);

/** Where two tables would share a name, each gets the first longer one that tells them apart. */
function namesOf(tables: (FileTable & { file: DataFile })[]): string[] {
  const choices = tables.map(({ file, sheet }) => {
    const withoutEnding = file.name.slice(0, -extname(file.name).length);
    const longer = [withoutEnding, file.name].map((it) => (sheet ? `${it}_${sheet}` : it));
    // A dot would read as the end of a schema's name.
    return [sheet ?? parse(file.name).name, ...longer].map((name) =>
      name
        .trim()
        .normalize()
        .replace(/[./\\]/g, '_'),
    );
  });
  const isAlone = (name: string, level: number): boolean =>
    choices.filter((other) => other[level]!.toLowerCase() === name.toLowerCase()).length === 1;
  return uniqueNames(choices.map((names) => names.find(isAlone) ?? names[0]!));
}

/** In a folder, a file that cannot be read becomes a table that says why, and costs only itself. */
export async function readDataFiles(
  session: Session,
  { files, isFolder }: Listing,
  quotesTitles: boolean,
): Promise<Relation[]> {
  const found: (FileTable & { file: DataFile })[] = [];
  for (const file of files) {
    const tables = await tablesIn(session, file, quotesTitles).catch((error): FileTable[] => {
      const fault = unreadable(file.name, `cannot be read: ${causeOf(error, file)}`);
      if (!isFolder) throw fault;
      return [{ from: '', columns: [], rows: null, notes: [fault.message], fault: fault.message }];
    });
    found.push(...tables.map((table) => ({ ...table, file })));
  }
  return namesOf(found).map((name, at) => {
    const { columns, notes, from, rowNumber, rows, fault } = found[at]!;
    const comment = notes.join(' ') || undefined;
    const table = {
      name,
      kind: 'table' as const,
      comment,
      columns,
      ...NO_KEYS,
      ...(fault && { unreadable: true }),
    };
    return { table, path: ['main', name], from, rowNumber, rows, fault };
  });
}
