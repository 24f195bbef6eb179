import type { Dialect } from '@hintgate/protocol';
import { tablePaths, type ReadStatement, type TokenRange } from '@hintgate/sql/statement';
import { isName, mayBeName, mayBeString, unquote, type SqlToken } from '@hintgate/sql/tokens';
import { isSensitive, kindOfName, type NameKind } from '../mask-names';
import { namePatterns } from '../mask-patterns';
import { isJsonKey, isSettingValue, settingNames } from './expression';
import type { StatementOrigins } from './statement-origins';

const BOUNDARY =
  /^(?:select|from|where|and|or|on|join|having|then|else|end|limit|offset|union|order|group|as)$/i;
const KEYWORD = /^(?:in|not|like|ilike|glob|is|between|match|lower|upper|trim|any|escape|null)$/i;
const COMPARISON = /^(?:[=<>~]|in|i?like|rlike|regexp|glob|is|between|match|similar|when)$/i;

/** What the columns that a literal is compared with say of it. */
export type LiteralKind = NameKind | 'unmasked';

/**
 * Splits a statement into single conditions and expressions, such as `lower(email) IN ('a', 'b')`.
 * Each is a list of positions. Every WHEN of `CASE pin WHEN …` goes with the column after CASE.
 */
function expressionsOf(tokens: SqlToken[]): number[][] {
  let current: number[] = [];
  const found = [current];
  const openCases: (number[] | undefined)[] = [];
  let depth = 0;
  let inRange = false;
  for (const [at, { kind, text }] of tokens.entries()) {
    const word = kind === 'word' ? text.toLowerCase() : '';
    if (text === '(' || text === '[') depth++;
    else if (text === ')' || text === ']') depth--;
    // A cast's AS, and the query of `email IN (SELECT 'a' UNION SELECT 'b')`, are inside it.
    const inside = (word === 'and' && inRange) || (depth > 0 && /^(?:as|select|union)$/.test(word));
    if (word === 'between' || word === 'and') inRange = word === 'between';
    if (!inside && (BOUNDARY.test(word) || (text === ',' && depth <= 0))) {
      found.push((current = []));
      depth = 0;
    }
    if (word === 'case')
      openCases.push(/^when$/i.test(tokens[at + 1]?.text ?? '') ? undefined : current);
    else if (word === 'end') openCases.pop();
    else if (word === 'when') current = openCases.at(-1) ?? current;
    current.push(at);
  }
  return found;
}

/** A column is taken to belong to any table that the statement names. */
function unmaskedIn(statement: ReadStatement, unmask: string[]): (column: string) => boolean {
  if (unmask.length === 0) return () => false;
  const patterns = namePatterns(unmask);
  const tables = tablePaths(statement).map((path) => [path.join('.'), path.at(-1)!]);
  const spellings = tables.slice(0, 64).flat();
  const allShown = tables.length > 0 && tables.every((table) => patterns.namesTable(table));
  const known = new Map<string, boolean>();
  return (column) => {
    if (!known.has(column)) known.set(column, allShown || patterns.namesColumn(spellings, column));
    return known.get(column) === true;
  };
}

/** The statement's literals and params. Some text in double quotes is among them. */
export function literalKinds(
  traced: StatementOrigins,
  dialect: Dialect,
  unmask: string[],
): Map<SqlToken, LiteralKind> {
  const { tokens, columns } = traced.statement;
  const columnsByStart = new Map(columns.map((column) => [column.range.from, column]));
  const isUnmasked = unmaskedIn(traced.statement, unmask);
  const ofSetting = settingNames(tokens).map(kindOfName).find(isSensitive);
  const kindOf = (name: string): LiteralKind => {
    if (isUnmasked(name)) return 'unmasked';
    return ofSetting && isSettingValue(name) ? ofSetting : kindOfName(name);
  };
  const isDoubleQuoted = (at: number): boolean => tokens[at]!.text.startsWith('"');
  const isQualifier = (at: number): boolean => tokens[at + 1]?.text === '.';

  function namesAt(at: number, behind: TokenRange[]): string[] {
    const token = tokens[at]!;
    const column = columnsByStart.get(at);
    if (!column && /^[,()]$/.test(token.text)) return [];
    const { origins = traced.ofCall(at), ranges = [] } =
      column && column.name !== '*' ? traced.ofColumn(column) : {};
    for (const range of ranges) behind.push(range);
    const names = origins.map(({ name }) => name).filter((name) => isSensitive(kindOfName(name)));
    const isNamed = isName(token) || (isDoubleQuoted(at) && mayBeName(token, dialect));
    const isKeyword = BOUNDARY.test(token.text) || KEYWORD.test(token.text);
    const tells = isJsonKey(tokens, at) || (isNamed && !isKeyword && !isQualifier(at));
    return tells ? [unquote(token), ...names] : names;
  }

  const kinds = new Map<SqlToken, LiteralKind>();
  /** Expressions that reach a sensitive comparison through an alias, as in `'hunter2' AS guess`. */
  const compared = new Map<TokenRange, LiteralKind>();
  for (const positions of expressionsOf(tokens)) {
    const behind: TokenRange[] = [];
    const named: { at: number; kind: LiteralKind }[] = [];
    for (const at of positions)
      for (const name of namesAt(at, behind)) named.push({ at, kind: kindOf(name) });
    const sensitive = named.filter(({ kind }) => isSensitive(kind));
    // In `password = "my_secret"` both look like sensitive columns, and the bare one surely is.
    const subject = sensitive.find(({ at }) => !isDoubleQuoted(at)) ?? sensitive[0];
    const has = (wanted: LiteralKind): boolean => named.some(({ kind }) => kind === wanted);
    const kind = subject?.kind ?? (['unmasked', 'figure'] as const).find(has) ?? 'other';
    const compares = subject && positions.some((at) => COMPARISON.test(tokens[at]!.text));
    if (compares) for (const range of behind) compared.set(range, kind);
    for (const at of positions) {
      const token = tokens[at]!;
      if (isDoubleQuoted(at) && (isQualifier(at) || tokens[at - 1]?.text === '.')) continue;
      const isQuotedValue = compares && at !== subject.at && mayBeString(token, dialect);
      if (!isQuotedValue && !['string', 'number', 'param'].includes(token.kind)) continue;
      const isLabel = isJsonKey(tokens, at) || at === subject?.at;
      kinds.set(token, isLabel && kind !== 'unmasked' ? 'other' : kind);
    }
  }
  for (const [{ from, to }, kind] of compared) {
    for (let at = from; at < to; at++) {
      if (kinds.has(tokens[at]!) && !isJsonKey(tokens, at)) kinds.set(tokens[at]!, kind);
    }
  }
  return kinds;
}
