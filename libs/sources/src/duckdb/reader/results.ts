import {
  DuckDBBlobValue,
  DuckDBTimestampTZValue,
  DuckDBTypeId,
  JsonDuckDBValueConverter,
  type DuckDBResult,
  type DuckDBValueConverter,
  type Json,
} from '@duckdb/node-api';
import type { Rows } from '@hintgate/protocol';
import { describeBlob, exactCell, RowCollector } from '../../database/rows';

// The driver would show moments in this machine's zone, whereas statements work in UTC.
DuckDBTimestampTZValue.timezoneOffsetInMinutes = 0;

/** A 32-bit 0.1 arrives as 0.10000000149011612. */
function shortestFloat(value: number): number {
  const spellings = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return spellings.find((spelling) => Math.fround(spelling) === value) ?? value;
}

const toJson: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (value instanceof DuckDBBlobValue) return describeBlob(value.bytes);
  if (typeof value === 'number' && type.typeId === DuckDBTypeId.FLOAT)
    return exactCell(shortestFloat(value)) as Json;
  if (typeof value === 'number' || typeof value === 'bigint') return exactCell(value) as Json;
  if (value !== null && type.typeId === DuckDBTypeId.INTERVAL) return String(value);
  return JsonDuckDBValueConverter(value, type, converter);
};

/** Lists and structs become JSON text, as they are from other engines. */
const flat = (cell: Json): Json =>
  typeof cell === 'object' && cell !== null ? JSON.stringify(cell) : cell;

/** Fetches no more than fits, and closes the result. */
export async function rowsOf(result: DuckDBResult, maxRows: number): Promise<Rows> {
  try {
    const collector = new RowCollector(maxRows);
    const types = result.columnTypes();
    fetching: for await (const chunk of result) {
      for (let at = 0; at < chunk.rowCount; at++)
        if (!collector.add(chunk.convertRowValues(at, toJson).map(flat))) break fetching;
    }
    return collector.result(
      types.map((type, at) => ({ name: result.columnName(at), type: type.alias ?? String(type) })),
    );
  } finally {
    result.closeSync();
  }
}
