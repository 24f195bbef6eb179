import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { messageOf } from '@hintgate/protocol/errors';
import { decodeAnyText } from '@hintgate/text/detect-encoding';
import Papa from 'papaparse';
import { delimitedText } from '../../files/formats/csv';
import type { NumberedRow } from '../../files/tables';
import { literal, pathLiteral } from '../dialect';
import type { DataFile } from '../files';
import type { Session } from '../reader/session';
import { isOneColumn, layoutOf, stageLayout } from './layout';
import {
  cellNames,
  cleanCell,
  counted,
  IN_MEMORY_BYTES,
  refuseTooWide,
  withoutFence,
  type TextTable,
} from './text-table';

const START_BYTES = 500_000;
/** The largest file that is copied into memory, because DuckDB cannot read it where it lies. */
const UNTIDY_BYTES = 50_000_000;
/** One name above numbers with decimal commas, which would otherwise be split at those. */
const ONE_COLUMN = /^[^\n,;\t|]+(?:\n-?[\d.]*(?:,\d+)?)+$/;
/** A control character that stands in where nothing separates cells. */
const NO_DELIMITER = '\x1f';

interface Split {
  rows: NumberedRow[];
  delimiter: string;
  /** Empty where quotes are part of the text. */
  quote: string;
  notes: string[];
}

function split(content: string, isWhole: boolean): Split {
  const found = delimitedText(withoutFence(content));
  const delimiter = ONE_COLUMN.test(found.text.slice(0, 5000)) ? ';' : found.delimiter;
  // With a space after each separator, a quoted cell starts only after that space.
  const isSpaced = found.text.split('\n', 1)[0]!.includes(`${delimiter} `);
  const text = isSpaced
    ? found.text.replace(new RegExp(`([${delimiter}]) +"(?=[^"\n${delimiter}])`, 'g'), '$1"')
    : found.text;
  const options = { delimiter, newline: '\n' as const };
  const parsed = Papa.parse<string[]>(text, options);
  let { data } = parsed;
  // The start of a file may end within a quoted cell.
  const fault = parsed.errors.find(({ row }) => isWhole || row !== data.length - 1);
  if (fault) {
    data = Papa.parse<string[]>(text, { ...options, fastMode: true }).data;
    const widths = new Set(data.map(({ length }) => length).filter((width) => width > 1));
    if (widths.size > 1 || delimiter !== '\t')
      throw new Error(
        `a quote in row ${(fault.row ?? 0) + 1} is not closed, so rows would run together. Close it, and write a quote within a cell as "".`,
      );
  }
  const numbered = (lines: string[][]): NumberedRow[] =>
    (isWhole ? lines : lines.slice(0, -1)).map((cells, at) => ({
      number: at + 1,
      cells: cells.map(cleanCell),
    }));
  const rows = numbered(data);
  const isAlwaysSpaced = data.every((cells) => cells.slice(1).every((it) => it.startsWith(' ')));
  if (isOneColumn(rows, isAlwaysSpaced)) {
    const lines = Papa.parse<string[]>(text, { ...options, delimiter: NO_DELIMITER });
    const note = `Read as one column, like its first row, though some rows have ${JSON.stringify(delimiter)} in them.`;
    if (lines.errors.length === 0)
      return { rows: numbered(lines.data), delimiter: NO_DELIMITER, quote: '"', notes: [note] };
  }
  return { rows, delimiter, quote: fault ? '' : '"', notes: [] };
}

async function tableInMemory(session: Session, { path }: DataFile): Promise<TextTable> {
  const { text, encoding } = decodeAnyText(await readFile(path));
  if (/^PK\p{Cc}{2}/u.test(text))
    throw new Error('it is a workbook or a zip file, and not text. Check its ending.');
  const { rows, delimiter, notes } = split(text, true);
  const layout = layoutOf(rows);
  layout.notes.push(...notes);
  const short = layout.body.filter(({ cells }) => cells.length <= layout.places.at(-1)!);
  if (short[0] && short.length * 2 <= layout.body.length)
    layout.notes.push(
      `Too few cells, so the last columns are NULL: ${counted(short.length, 'row')}, from row ${short[0].number}.`,
    );
  if (!encoding.startsWith('utf')) layout.notes.push(`Read as ${encoding}, which is a guess.`);
  return { ...(await stageLayout(session, layout)), expectsPoint: delimiter !== ';' };
}

/** A row that does not fit the layout of the file's start is an error, and is never skipped. */
function tableOnDisk({ path }: DataFile, start: string): TextTable {
  const { rows, delimiter, quote, notes } = split(start, false);
  const { body, places, ...layout } = layoutOf(rows, false);
  layout.notes.push(...notes);
  refuseTooWide(places.length);
  const cells = cellNames(places.length);
  const read = `read_csv(${pathLiteral(path)}, auto_detect = false, header = false, hive_partitioning = false,
    delim = ${literal(delimiter)}, quote = '${quote}', escape = '${quote}', skip = ${(body[0]?.number ?? 1) - 1},
    columns = {${cells.map((cell) => `${cell}: 'VARCHAR'`).join()}})`;
  const cleaned = cells.map((cell) => `nullif(trim(${cell}), '') AS ${cell}`);
  const from = `(FROM (SELECT ${cleaned.join()} FROM ${read}) WHERE coalesce(${cells.join()}) IS NOT NULL)`;
  return { ...layout, from, expectsPoint: delimiter !== ';' };
}

/** A large file is read where it lies. If DuckDB finds it untidy, it is copied into memory after all. */
export async function csvTable(session: Session, file: DataFile): Promise<TextTable> {
  const { path, stats } = file;
  if (stats.size <= IN_MEMORY_BYTES) return tableInMemory(session, file);
  try {
    const bytes = await buffer(createReadStream(path, { end: START_BYTES }));
    const table = tableOnDisk(file, new TextDecoder().decode(bytes));
    await session.counts(`SELECT count(COLUMNS(*)) FROM ${table.from}`);
    return table;
  } catch (error) {
    if (stats.size <= UNTIDY_BYTES) return tableInMemory(session, file);
    const cause = messageOf(error).split('\n', 1)[0];
    throw new Error(
      `above ${UNTIDY_BYTES / 1e6} MB it must be UTF-8, with as many cells in each row as in its header. ${cause}`,
      { cause: error },
    );
  }
}
