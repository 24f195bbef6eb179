// DuckDB takes the values out of each record, since JavaScript would round long numbers.
import { readFile } from 'node:fs/promises';
import { decodeAnyText } from '@hintgate/text/detect-encoding';
import { literal, pathLiteral } from '../dialect';
import type { DataFile } from '../files';
import { uniqueNames } from '../reader/relation';
import type { Session } from '../reader/session';
import {
  IN_MEMORY_BYTES,
  refuseTooWide,
  stage,
  withoutFence,
  type TextColumn,
  type TextTable,
} from './text-table';

/** The text of each line, or the whole text where that is one array or one record. */
async function linesIn(session: Session, text: string): Promise<string[]> {
  const [whole] = await session.all<{ valid: boolean }>('SELECT json_valid($1::VARCHAR) AS valid', [
    text,
  ]);
  if (whole?.valid) return [text.trim()];
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim().replace(/,$/, ''));
  return lines.map((line) => (line.startsWith('//') ? '' : line));
}

/** SQL for the records, as the column `json`. */
async function recordsOf(
  session: Session,
  { path, stats }: DataFile,
): Promise<Pick<TextTable, 'from' | 'staged'>> {
  if (stats.size > IN_MEMORY_BYTES)
    return {
      from: `read_json_objects(${pathLiteral(path)}, format = 'auto', hive_partitioning = false)`,
    };
  const text = withoutFence(decodeAnyText(await readFile(path)).text).normalize();
  const lines = await linesIn(session, text);
  const staged = await stage(
    session,
    lines.map((line) => [line]),
    1,
  );
  const [bad = 0] = await session.counts(
    `SELECT min(rowid) + 1 FROM ${staged} WHERE NOT json_valid(c0)`,
  );
  if (bad > 0) throw new Error(`line ${bad} is not JSON. Each line must hold one whole record.`);
  const isArray = lines.length === 1 && lines[0]!.startsWith('[');
  const json = isArray ? 'unnest(c0::JSON::JSON[])' : 'c0::JSON';
  return { from: `(SELECT ${json} AS json FROM ${staged} WHERE c0 IS NOT NULL)`, staged };
}

function holdsOf(types: string[]): TextColumn['holds'] {
  if (types.includes('OBJECT') || types.includes('ARRAY')) return 'json';
  if (types.includes('DOUBLE')) return 'fractions';
  return types.every((type) => type === 'VARCHAR' || type === 'NULL') ? 'strings' : undefined;
}

export async function jsonTable(session: Session, file: DataFile): Promise<TextTable> {
  const { from: records, staged } = await recordsOf(session, file);
  // Records of one shape have the same outline, so few are left to take apart.
  const keys = await session.all<{ key: string | null; types: string[] }>(`
    SELECT key, list(DISTINCT type) AS types FROM (
      SELECT unnest(keys) AS key, unnest(types) AS type, generate_subscripts(keys, 1) AS place FROM (
        SELECT DISTINCT if(json_type(json) = 'OBJECT', json_keys(json), [NULL]) AS keys,
          json_type(json, '$.*') AS types FROM ${records}))
    GROUP BY key ORDER BY max(place), key`);
  if (keys.length === 0) throw new Error('it holds no records.');
  if (keys.some(({ key }) => key === null))
    throw new Error('not every record in it is a JSON object.');
  refuseTooWide(keys.length);
  const names = uniqueNames(keys.map(({ key }, at) => key!.trim() || `column_${at + 1}`));
  const columns = keys.map(({ types }, at) => ({
    name: names[at]!,
    notes: [],
    holds: holdsOf(types),
  }));
  const pointers = keys.map(({ key }) =>
    literal(`/${key!.replaceAll('~', '~0').replaceAll('/', '~1')}`),
  );
  const cells = columns.map(({ holds }, at) => {
    const part = `parts[${at + 1}]`;
    return `${holds === 'json' ? `nullif(${part}::VARCHAR, 'null')` : `${part} ->> '$'`} AS c${at}`;
  });
  const parts = `SELECT json_extract(json, [${pointers.join()}]) AS parts FROM ${records}`;
  return {
    from: `(SELECT ${cells.join()} FROM (${parts}))`,
    staged,
    columns,
    notes: [],
    expectsPoint: true,
  };
}
