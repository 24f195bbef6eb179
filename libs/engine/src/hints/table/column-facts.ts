import type { Code, Column, ColumnProfile, DateSpan, Table } from '@hintgate/protocol';
import type { Key } from '@hintgate/relevance/tables/catalogue/node';
import type { ChosenTable } from '@hintgate/relevance/tables/selection';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import type { StoredValues } from '../../database/value-indexer';
import { memoize } from '../../memoize';
import { codeMeanings, type Meanings } from './code-meanings';
import { isSoftDelete, namesCode, recordsChange, recordsCreation } from './column-roles';
import { explainsCodes, tellingComment } from './comments';

/** What is known of a table beyond its definition. */
export interface TableFacts {
  source: string;
  /** The index that ranks the table's database, which knows its inferred keys. */
  index: TableIndex;
  stored: StoredValues;
  rows: number | null;
  /** A question or a statement chose it, so the text holds what writing a query takes and no more. */
  brief: boolean;
  /** The columns that the question points to. */
  relevant: string[];
  /** Stored values that the question names. */
  matches: ChosenTable['values'];
}

/** What is known of a column, whatever the question. */
export interface ColumnFacts {
  column: Column;
  /** Every row was read, and none has a value here. */
  alwaysNull: boolean;
  /** All the values of a column that has only a few. */
  values: string[] | undefined;
  /** The codes in a status-like column. `more` says that only some rows were read. */
  inUse: { codes: Code[]; more: boolean } | undefined;
  meanings: Meanings | undefined;
  /** A cell may hold several ids, so a join on equality misses rows. */
  listsIds: boolean;
  span: DateSpan | undefined;
  isMainDate: boolean;
  inferredKey: Key | undefined;
  /** Absent if it only repeats the name or the key. */
  comment: { text: string; explainsCodes: boolean } | undefined;
}

/** The date by which a table's rows are likeliest to be counted, among those with a known span. */
function mainDate(table: Table, profiles: Map<string, ColumnProfile>): Column | undefined {
  const dates = table.columns.filter(
    (column) => profiles.get(column.name)?.span && !recordsChange(column),
  );
  const filled = ({ name }: Column): number => profiles.get(name)!.filled;
  const most = Math.max(...dates.map(filled));
  const usual = dates.filter((column) => filled(column) >= most * 0.9);
  return usual.find((column) => !recordsCreation(column)) ?? usual[0];
}

/** A small integer or a text that holds a few digits is a flag or a code, even if its name is in another language. */
function holdsDigitCodes(
  { name, type: declared, base_type: type = declared }: Column,
  { codes = [] }: Partial<ColumnProfile> = {},
): boolean {
  const areDigits = codes.every((code) => Math.abs(Number(code)) <= 9);
  const isFew = codes.length >= 2 && codes.length <= 4;
  const isSmall = /^(?:tiny|small)int/i.test(type) && !/^(?:is|has)_/i.test(name);
  return (isSmall || /char|text/i.test(type)) && isFew && areDigits;
}

export const columnFacts = memoize(
  (table: Table, { index, stored }: Pick<TableFacts, 'index' | 'stored'>): ColumnFacts[] => {
    const { graph } = index;
    const node = graph.nodeOf.get(table.name);
    const { complete, rowsRead, columns = [] } = stored.index.profileOf(table.name) ?? {};
    const profiles = new Map(columns.map((profile) => [profile.column, profile]));
    const main = mainDate(table, profiles);
    return table.columns.map((column) => {
      const profile = profiles.get(column.name);
      const key = node?.keys.find(({ columns: own }) => own.join() === column.name);
      const alwaysNull = Boolean(complete && rowsRead && profile?.filled === 0);
      const few = stored.index.fewValues(table.name, column.name);
      const values = column.values ?? (few && profile?.hasEmptyText ? [...few, ''] : few);
      const text = tellingComment(column, table);
      const explains = !!text && explainsCodes(text, column.values ?? few ?? profile?.codes ?? []);
      const isCoded =
        explains ||
        namesCode(column.name) ||
        isSoftDelete(column) ||
        holdsDigitCodes(column, profile);
      // A list of a table's own keys says nothing, and seems to pair up with the list of its labels.
      const isKey = key !== undefined || table.primary_key.join() === column.name;
      // The values of a text column are listed only if all rows were read, so there its codes stand in.
      const isPartlyReadText = !complete && /char|text/i.test(column.base_type ?? column.type);
      const holdsCodes = profile?.holds === 'integers' || (isPartlyReadText && !values);
      const codes = isCoded && !isKey && holdsCodes ? profile?.codes : undefined;
      return {
        column,
        alwaysNull,
        values,
        inUse: codes && { codes, more: !complete },
        meanings:
          node && !alwaysNull
            ? codeMeanings(node, column, { key, profile }, { graph, stored })
            : undefined,
        listsIds: Boolean(profile?.listsIds),
        span: profile?.span,
        isMainDate: column === main,
        inferredKey: key?.inferred ? key : undefined,
        comment: text ? { text, explainsCodes: explains } : undefined,
      };
    });
  },
);

const NO_MATCHES: string[] = [];

export const matchesIn = ({ name }: Column, { matches }: Pick<TableFacts, 'matches'>): string[] =>
  matches.length === 0
    ? NO_MATCHES
    : matches.filter(({ column }) => column === name).map(({ value }) => value);

export const isAskedAbout = (
  column: Column,
  facts: Pick<TableFacts, 'relevant' | 'matches'>,
): boolean => facts.relevant.includes(column.name) || matchesIn(column, facts).length > 0;
