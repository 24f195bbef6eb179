import type { Dialect } from '@hintgate/protocol';
import { maskOfKind, maskText } from './mask';
import { maskForms } from './mask-forms';
import { isSensitive, kindOfName, type NameKind } from './mask-names';
import { namePatterns } from './mask-patterns';
import { isName, sqlTokens, unquote, type SqlToken } from '@hintgate/sql/tokens';

const BOUNDARY =
  /^(?:select|from|where|and|or|on|join|having|then|else|end|limit|offset|union|order|group|as)$/i;
const KEYWORD = /^(?:in|not|like|ilike|glob|is|between|match|lower|upper|trim|any|escape|null)$/i;

/** Splits a statement into single conditions and expressions, such as `lower(email) IN ('a', 'b')`. */
function expressions(tokens: SqlToken[]): SqlToken[][] {
  let current: SqlToken[] = [];
  const found = [current];
  let depth = 0;
  let inRange = false;
  for (const token of tokens) {
    const word = token.kind === 'word' ? token.text.toLowerCase() : '';
    if (token.text === '(' || token.text === '[') depth++;
    else if (token.text === ')' || token.text === ']') depth--;
    // A cast's AS, and the SELECT of `email IN (SELECT 'a')`, are inside the expression.
    const inside = (word === 'and' && inRange) || (depth > 0 && /^(?:as|select)$/.test(word));
    if (word === 'between' || word === 'and') inRange = word === 'between';
    if (!inside && (BOUNDARY.test(word) || (token.text === ',' && depth <= 0))) {
      found.push((current = []));
      depth = 0;
    }
    current.push(token);
  }
  return found;
}

function maskLiteral(token: SqlToken, kind: NameKind): string {
  // Short numbers are positions and lengths, as in `substr(password, 1, 8)`.
  if (token.kind === 'number' && token.text.length < 3) return token.text;
  const value = unquote(token);
  const masked = maskOfKind(kind, value) as string;
  return masked === value ? token.text : `'${masked.replaceAll("'", "''")}'`;
}

const SETTING_VALUE = /val(?:ue)?$|值$/i;

/** In `key = 'password' AND value = 'x'`, one literal says what another is. */
function kindOfSetting(tokens: SqlToken[]): NameKind | undefined {
  if (!tokens.some((token) => isName(token) && SETTING_VALUE.test(unquote(token))))
    return undefined;
  return tokens
    .filter(({ kind, text }) => kind === 'string' && /^'[\p{L}\d_.-]{2,64}'$/u.test(text))
    .map((token) => kindOfName(unquote(token)))
    .find(isSensitive);
}

/** Each token, with what the column that it is compared with says of it. None if that is unmasked. */
function* withKinds(
  sql: string,
  dialect: Dialect,
  unmask: string[],
): Generator<[SqlToken, NameKind | undefined]> {
  const tokens = [...sqlTokens(sql, dialect)];
  const isUnmasked = unmaskedIn(tokens, unmask);
  const ofSetting = kindOfSetting(tokens);
  for (const expression of expressions(tokens)) {
    const names = expression
      .filter((token, index) => {
        const isKey = token.kind === 'string' && isJsonKey(expression, index);
        return isKey || (isName(token) && expression[index + 1]?.text !== '.');
      })
      .map(unquote)
      .filter((name) => !BOUNDARY.test(name) && !KEYWORD.test(name));
    const kinds = names
      .filter((name) => !isUnmasked(name))
      .map((name) => (ofSetting && SETTING_VALUE.test(name) ? ofSetting : kindOfName(name)));
    const kind = kinds.find(isSensitive) ?? (kinds.includes('figure') ? 'figure' : 'other');
    const isShown = kinds.length < names.length && !isSensitive(kind);
    for (const [index, token] of expression.entries()) {
      yield [token, isShown ? undefined : isJsonKey(expression, index) ? 'other' : kind];
    }
  }
}

/** Masks the literals of a statement, by the column that each is compared with and by its form. */
export function maskSql(sql: string, dialect: Dialect, unmask: string[]): string {
  let masked = '';
  let done = 0;
  for (const [token, kind] of withKinds(sql, dialect, unmask)) {
    let text = token.text;
    if (token.kind === 'comment') text = maskText(text);
    else if (token.kind === 'name') text = maskForms(text);
    else if ((token.kind === 'string' || token.kind === 'number') && kind) {
      text = maskLiteral(token, kind);
    }
    if (text === token.text) continue;
    masked += sql.slice(done, token.start) + text;
    done = token.start + token.text.length;
  }
  return masked + sql.slice(done);
}

/** The bound values that need no masking. Each run has them by name, or by place from 0. */
export function shownValues(sql: string, dialect: Dialect, runs: Map<string, string>[]): string[] {
  const kinds = new Map<string, NameKind>();
  let places = 0;
  for (const [{ kind: type, text }, kind = 'other'] of withKinds(sql, dialect, [])) {
    if (type !== 'param') continue;
    const name = text.slice(1);
    const place = /^\d*$/.test(name) ? Number(name) || places + 1 : 0;
    places = Math.max(places, place);
    const key = place ? `${place - 1}` : name;
    const known = kinds.get(key) ?? kindOfName(name);
    kinds.set(key, isSensitive(known) ? known : kind);
  }
  const shown = runs.flatMap((run) =>
    [...run].flatMap(([key, value]) => {
      const kind = kinds.get(key.replace(/^[:@$]/, ''));
      return kind && !isSensitive(kind) && maskOfKind(kind, value) === value ? value : [];
    }),
  );
  return [...new Set(shown)];
}

/** The string in `profile ->> 'phone'` or `json_extract(profile, '$.phone')`. */
function isJsonKey(tokens: SqlToken[], index: number): boolean {
  const before = `${tokens[index - 2]?.text}${tokens[index - 1]?.text}`;
  return before === '->' || before === '>>' || tokens[index]?.text.startsWith("'$.") === true;
}

/** Without a catalogue, a column is taken to belong to any table that the statement names. */
function unmaskedIn(tokens: SqlToken[], unmask: string[]): (column: string) => boolean {
  if (unmask.length === 0) return () => false;
  const patterns = namePatterns(unmask);
  const tables = tokens.flatMap((token, index) => {
    if (!/^(?:from|join)$/i.test(token.text)) return [];
    const [first, dot, second] = tokens.slice(index + 1, index + 4).map(unquote);
    return dot === '.' ? [[`${first}.${second}`, `${second}`]] : [[`${first}`]];
  });
  const known = new Map<string, boolean>();
  const spellings = tables.slice(0, 64).flat();
  const allShown = tables.length > 0 && tables.every((table) => patterns.namesTable(table));
  return (column) => {
    if (!known.has(column)) known.set(column, allShown || patterns.namesColumn(spellings, column));
    return known.get(column) === true;
  };
}
