import type { Code, Column, ForeignKey, Table } from '@hintgate/protocol';
import { wordsIn } from '@hintgate/relevance/tables/catalogue/namespaces';
import type { Key } from '@hintgate/relevance/tables/catalogue/node';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { stemOf } from '@hintgate/relevance/terms';
import { clip, escapeControls, oneLine } from '@hintgate/text/clip';
import { countTokens } from '@hintgate/text/tokens';
import { printable } from '../../pack/measures';
import { columnName, sqlName, tableName } from '../sql-names';
import type { ColumnFacts } from './column-facts';
import {
  hasDateType,
  isAudit,
  isFreeText,
  isGuid,
  isSoftDelete,
  namesCode,
  recordsChange,
} from './column-roles';
import { tellingTableComment } from './comments';

/**
 * From the richest: `full` has everything, and `usual` what writing a query takes. `terse` keeps only
 * the comments that explain codes or that the question points to. `codes` has names, keys, dates and
 * what codes mean, and `names` has names and keys.
 */
const DETAILS = ['full', 'usual', 'terse', 'codes', 'names'] as const;
export type TextDetail = (typeof DETAILS)[number];

const COMMENT_CHARS = { codes: 1000, column: 300, table: 500 };
const MEANING_CHARS = 50;
/** A meaning that the team wrote is worth more room than a label from a lookup table. */
const STATED_CHARS = 300;
/** Such a value identifies one row, and is no category to filter by. */
const SERIAL = /\d{5}|\d{4}-\d{4}/;
/** Types whose size changes nothing in a query that only reads. */
const SIZED =
  /^(\w*int(?:eger)?|n?(?:var)?char\w*|character(?: varying)?|decimal|numeric|double|float|real|datetime|timestamp\w*|(?:var)?binary)((?: unsigned)?) ?\([\d, ]+\)/i;

interface Line {
  table: Table;
  index: TableIndex;
  /** Whether the line has at least this much detail. */
  has: (detail: TextDetail) => boolean;
}

/** A line, and what the question says of one of its columns. */
interface Place extends Line {
  isAsked: boolean;
  /** The column's stored values that it names. */
  matches: string[];
}

/** One column's text in a line that a question has changed, and the tokens that it adds. */
export interface Change {
  at: number;
  text: string;
  tokens: number;
  isPrintable: boolean;
}

const literal = (value: Code): string =>
  typeof value === 'number' ? String(value) : `'${escapeControls(value).replaceAll("'", "''")}'`;
const meaningText = (words: string): string => (/[,={}']/.test(words) ? literal(words) : words);
const set = (members: string[], more = false): string => `{${members.join()}${more ? ',…' : ''}}`;
const list = (table: Table | undefined, names: string[]): string =>
  `(${names.map((name) => columnName(table, name)).join(', ')})`;
const isOnly = (names: string[], { name }: Column): boolean =>
  names.length === 1 && names[0] === name;

function shortType(type: string, isQuantity: boolean): string {
  const short = type
    .replace(SIZED, '$1$2')
    .replace(/^(?:tiny|small|medium|long)(int|text|blob)\b/i, '$1');
  // On MySQL, a difference of unsigned integers fails if it is below zero.
  return isQuantity && /int /i.test(short) ? short : short.replace(/ unsigned/i, '');
}

function typeText({ column, alwaysNull, inUse }: ColumnFacts, { has }: Line): string {
  const { name, type, base_type } = column;
  if (has('full')) return oneLine(base_type ? `${type} (${base_type})` : type);
  if (alwaysNull || !has(hasDateType(column) ? 'codes' : 'terse')) return '';
  const isQuantity = !inUse && !/id$|^(?:is|has|fk)_/i.test(name);
  return oneLine(shortType(base_type ?? type, isQuantity));
}

function referenceText({ table, references, columns }: ForeignKey, index: TableIndex): string {
  const [name, target] = [tableName(index, table), index.find(table)];
  if (references.length > 1) return `->${name}${list(target, references)}`;
  const [column = columns[0] ?? ''] = references;
  return `->${name}${column === columns[0] ? '' : `.${columnName(target, column)}`}`;
}

/** `project_id` needs no arrow to say that it may refer to `projects`. */
function namesItsParent({ columns, parent }: Key): boolean {
  const stems = new Set(columns.flatMap(wordsIn).map(stemOf));
  return parent.own.every((word) => stems.has(stemOf(word)));
}

/** An inferred key, if the line is to point it out. */
function shownInferredKey(
  { inferredKey: key, alwaysNull, meanings }: ColumnFacts,
  { has }: Line,
): Key | undefined {
  // Meanings name the table that they are inferred from.
  if (!key || !has('terse') || alwaysNull || meanings) return undefined;
  return namesItsParent(key) ? undefined : key;
}

function keyTexts(known: ColumnFacts, line: Place): string[] {
  const { table, index, has, isAsked } = line;
  const { column, alwaysNull } = known;
  const texts = isOnly(table.primary_key, column) ? ['PK'] : [];
  // No row joins through it.
  if (alwaysNull && !has('full') && !isAsked) return texts;
  for (const key of table.foreign_keys)
    if (isOnly(key.columns, column)) texts.push(referenceText(key, index));
  const inferred = shownInferredKey(known, line);
  if (inferred) {
    const { columns, references, parent } = inferred;
    const key = { columns, references, table: parent.table.name };
    texts.push(`${referenceText(key, index)} (inferred)`);
  }
  return texts;
}

function meaningsText({ column, meanings }: ColumnFacts, { table, index }: Line): string {
  if (!meanings) return '';
  const entries = meanings.entries.map(([code, meaning]) => {
    const words = clip(oneLine(meaning), MEANING_CHARS);
    return `${literal(code)}=${meaningText(words)}`;
  });
  const isDeclared = table.foreign_keys.some(({ columns }) => isOnly(columns, column));
  const origin = isDeclared ? '' : ` (inferred from ${tableName(index, meanings.table)})`;
  return set(entries, meanings.more) + origin;
}

/** What the team says that the values mean, and then any others that the column holds. */
function statedText({ column, values, inUse }: ColumnFacts, { matches, has }: Place): string {
  const stated = new Map(column.value_meanings!.map(({ value, meaning }) => [value, meaning]));
  const held = [...(values ?? inUse?.codes ?? []), ...matches].map(String);
  const isText = /char|text|enum/i.test(column.base_type ?? column.type);
  const members = [...new Set([...stated.keys(), ...held])].map((value) => {
    const code = !isText && /^(?:-?[\d.]+|true|false)$/.test(value) ? value : literal(value);
    const words = clip(
      oneLine(stated.get(value) ?? ''),
      has('usual') ? STATED_CHARS : MEANING_CHARS,
    );
    return words ? `${code}=${meaningText(words)}` : code;
  });
  return set(members);
}

/** The values that the column holds, in the way that says most for its tokens. */
function valuesText(known: ColumnFacts, line: Place): string {
  const { column, values, inUse, meanings, comment } = known;
  const { has, matches } = line;
  if (column.value_meanings?.length && has('codes')) return statedText(known, line);
  if (meanings && has('codes')) return meaningsText(known, line);
  const isCoded = column.values || namesCode(column.name) || isSoftDelete(column);
  const isNoise =
    isAudit(column) ||
    isFreeText(column) ||
    values?.some(isGuid) ||
    values?.every((value) => value === '' || SERIAL.test(value));
  const needed = isCoded || matches.length > 0 ? 'codes' : isNoise ? 'full' : 'usual';
  if (values && has(needed)) return set(values.map(literal));
  if (matches.length > 0) return `has ${matches.map(literal).join(' ')}`;
  if (!inUse || !has('codes')) return '';
  const explained = new Set(comment?.explainsCodes ? comment.text.match(/-?\d+/g) : []);
  const isExplained = (code: Code): boolean =>
    explained.has(String(code)) || explained.has(`-${code}`);
  if (!has('full') && inUse.codes.every(isExplained)) return '';
  // A server gives its largest integers as text, so the type says whether to quote them.
  const isText = /char|text/i.test(column.base_type ?? column.type);
  return set(inUse.codes.map(isText ? literal : String), inUse.more);
}

function spanText({ column, span, isMainDate }: ColumnFacts, { isAsked, has }: Place): string {
  if (!span || !has('codes')) return '';
  const unit = span.unix ? `unix ${span.unix}` : '';
  const isWanted = has('usual') && isAsked && !recordsChange(column);
  if (!isMainDate && !isWanted) return unit;
  return `${unit} ${span.first}..${span.last}`.trim();
}

function definitionTexts({ column, alwaysNull }: ColumnFacts, { table, has }: Line): string[] {
  if (!has(alwaysNull ? 'full' : 'terse')) return [];
  const indexes = table.indexes.filter((index) => !index.where && isOnly(index.columns, column));
  const texts: string[] = [];
  if (!isOnly(table.primary_key, column) && indexes.some((index) => index.unique))
    texts.push('UNIQUE');
  else if (has('full') && indexes.length > 0) texts.push('indexed');
  if (has('full') && column.not_null) texts.push('NOT NULL');
  if (has('full') && column.default) texts.push(`DEFAULT ${clip(oneLine(column.default), 80)}`);
  if (has('usual') && column.generated) texts.push(`AS (${clip(oneLine(column.generated), 200)})`);
  return texts;
}

function commentText({ comment, alwaysNull }: ColumnFacts, { isAsked, has }: Place): string {
  if (!comment) return '';
  const { text, explainsCodes } = comment;
  const prose = isAsked ? 'terse' : alwaysNull ? 'full' : 'usual';
  if (!has(explainsCodes ? 'codes' : prose)) return '';
  const chars = explainsCodes ? COMMENT_CHARS.codes : COMMENT_CHARS.column;
  return `/* ${clip(oneLine(text), chars).replaceAll('*/', '* /')} */`;
}

function columnText(known: ColumnFacts, line: Place): string {
  return [
    sqlName(known.column),
    typeText(known, line),
    ...keyTexts(known, line),
    known.alwaysNull && line.has('terse') ? 'always null' : '',
    known.listsIds && line.has('codes') ? '(comma-separated ids)' : '',
    valuesText(known, line),
    spanText(known, line),
    ...definitionTexts(known, line),
    commentText(known, line),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The keys and indexes that no one column carries. */
function constraintTexts({ table, index, has }: Line): string[] {
  const texts = table.primary_key.length > 1 ? [`PK${list(table, table.primary_key)}`] : [];
  for (const key of table.foreign_keys) {
    if (key.columns.length > 1)
      texts.push(`${list(table, key.columns)} ${referenceText(key, index)}`);
  }
  for (const { columns: keys, unique, where } of table.indexes) {
    const onColumn = !where && table.columns.some((column) => isOnly(keys, column));
    const isKey = keys.join() === table.primary_key.join();
    if (onColumn || isKey || !has(unique ? 'usual' : 'full')) continue;
    const condition = where ? ` WHERE ${clip(oneLine(where), 100)}` : '';
    texts.push(`${unique ? 'UNIQUE' : 'INDEX'}${list(table, keys)}${condition}`);
  }
  return texts;
}

function headText({ table, has }: Line, rows: number | null): string {
  // Where policies hide every row, the table need not be empty.
  const isCounted = rows !== null && has('codes') && !(table.row_security && rows === 0);
  const about = [
    table.kind === 'table' ? '' : table.kind.replace('_', ' '),
    isCounted ? `~${rows} row${rows === 1 ? '' : 's'}` : '',
    table.row_security ? 'row security applies' : '',
    table.deprecated ? 'deprecated' : '',
  ].filter(Boolean);
  return `${sqlName(table)}${about.length > 0 ? ` (${about.join(', ')})` : ''}`;
}

function tailText({ table, has }: Line): string {
  const comment = [table.deprecated?.note, has('terse') && tellingTableComment(table)]
    .filter(Boolean)
    .join('. ');
  return comment ? ` -- ${clip(oneLine(comment), COMMENT_CHARS.table)}` : '';
}

/** Whether a line may say more of the column once a question points to it. */
export function mayReadOtherwise(known: ColumnFacts, table: Table): boolean {
  const { column, alwaysNull, span, isMainDate, comment } = known;
  const hasKey = table.foreign_keys.some((key) => isOnly(key.columns, column));
  return Boolean(
    comment ?? ((alwaysNull && hasKey) || (span && !isMainDate && !recordsChange(column))),
  );
}

/** A table's line at one detail. It is written once, column by column, for all questions. */
export class TableLine {
  readonly #line: Line;
  /** Each column's text where no question points to it, and then the constraints. */
  readonly #entries: string[];
  readonly #head: string;
  readonly #tail: string;

  constructor(
    table: Table,
    index: TableIndex,
    private readonly columns: ColumnFacts[],
    rows: number | null,
    detail: TextDetail,
  ) {
    const has: Line['has'] = (least) => DETAILS.indexOf(detail) <= DETAILS.indexOf(least);
    const line = (this.#line = { table, index, has });
    const place = { ...line, isAsked: false, matches: [] };
    this.#entries = [...columns.map((known) => columnText(known, place)), ...constraintTexts(line)];
    this.#head = headText(line, rows);
    this.#tail = tailText(line);
  }

  /** How a column reads once a question points to it. Undefined if that changes nothing. */
  changeAt(at: number, matches: string[]): Change | undefined {
    const text = columnText(this.columns[at]!, { ...this.#line, isAsked: true, matches });
    const plain = this.#entries[at]!;
    if (text === plain) return undefined;
    // No token runs into the space before an entry, so the rest of the line counts the same.
    const comma = at < this.#entries.length - 1 ? ',' : '';
    const tokensOf = (entry: string): number => countTokens(printable(` ${entry}${comma}`));
    return {
      at,
      text,
      tokens: tokensOf(text) - tokensOf(plain),
      isPrintable: printable(text) === text,
    };
  }

  /** With all its columns, or only the `shown` ones. */
  text(changes: Change[], shown?: ColumnFacts[]): string {
    let entries = [...this.#entries];
    for (const { at, text } of changes) entries[at] = text;
    if (shown && shown.length < this.columns.length)
      entries = [
        ...entries.filter((_text, at) => shown.includes(this.columns[at]!)),
        `+${this.columns.length - shown.length} more columns`,
        ...entries.slice(this.columns.length),
      ];
    return `${this.#head}: ${entries.join(', ')}${this.#tail}`;
  }
}
