import mysql from 'mysql2';
import { floatValue, integerValue, type Value } from '../server/session';

const { Types } = mysql;
const BINARY_CHARSET = 63;
const ENUM_FLAG = 256;
const SET_FLAG = 2048;

const INTEGERS = new Map([
  [Types.TINY, 'tinyint'],
  [Types.SHORT, 'smallint'],
  [Types.INT24, 'mediumint'],
  [Types.LONG, 'int'],
  [Types.LONGLONG, 'bigint'],
  [Types.YEAR, 'year'],
]);

/** Each type's name with a character set, and with none. */
const STRINGS = new Map([
  [Types.STRING, ['char', 'binary']],
  [Types.VARCHAR, ['varchar', 'varbinary']],
  [Types.VAR_STRING, ['varchar', 'varbinary']],
  [Types.TINY_BLOB, ['text', 'blob']],
  [Types.BLOB, ['text', 'blob']],
  [Types.MEDIUM_BLOB, ['text', 'blob']],
  [Types.LONG_BLOB, ['text', 'blob']],
  [Types.GEOMETRY, ['geometry', 'geometry']],
  [Types.VECTOR, ['vector', 'vector']],
]);

export function typeOf(field: mysql.FieldPacket): string {
  const type = field.columnType!;
  if (Number(field.flags) & ENUM_FLAG) return 'enum';
  if (Number(field.flags) & SET_FLAG) return 'set';
  if (type === Types.NEWDECIMAL) return 'decimal';
  return (
    field.extendedTypeName ??
    field.extendedFormat ??
    INTEGERS.get(type) ??
    STRINGS.get(type)?.[Number(field.characterSet === BINARY_CHARSET)] ??
    (Types as unknown as Record<number, string>)[type]?.toLowerCase() ??
    ''
  );
}

const text = (bytes: Buffer): Value => bytes.toString();
const binary = (bytes: Buffer): Value => bytes;
const integer = (bytes: Buffer): Value => integerValue(bytes.toString());
const float = (bytes: Buffer): Value => floatValue(bytes.toString());
const bits = (bytes: Buffer): Value =>
  integerValue(BigInt(`0x0${bytes.toString('hex')}`).toString());

/** Types other than numbers and binary strings stay the database's own text. */
export function decoderOf(field: mysql.FieldPacket): (bytes: Buffer) => Value {
  const type = field.columnType!;
  if (INTEGERS.has(type)) return integer;
  if (type === Types.FLOAT || type === Types.DOUBLE) return float;
  if (type === Types.BIT) return bits;
  return STRINGS.has(type) && field.characterSet === BINARY_CHARSET ? binary : text;
}
