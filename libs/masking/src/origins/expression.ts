import { wordSet } from '@hintgate/sql/keywords';
import type { TokenRange } from '@hintgate/sql/statement';
import type { TokenList } from '@hintgate/sql/token-list';
import { unquote, type SqlToken } from '@hintgate/sql/tokens';

/** Nothing of what is in the brackets after these words reaches the result. */
const DISCARDING = wordSet('count exists length char_length octet_length filter over');

/** The position of the THEN that belongs to the WHEN at `at`. */
function endOfCondition(list: TokenList, at: number, end: number): number {
  for (let depth = 0; at < end; at++) {
    const word = list.word(at);
    if (word === 'then' && depth === 0) break;
    depth += Number(word === 'case') - Number(word === 'end');
  }
  return at;
}

/** The positions of an expression's tokens, without those that only count, test or sort a value. */
export function* carryingPositions(list: TokenList, { from, to }: TokenRange): Generator<number> {
  for (let at = from; at < to; at++) {
    const word = list.word(at);
    if (DISCARDING.has(word) && list.word(at + 1) === '(') at = list.closer(at + 1);
    else if (word === 'when') at = endOfCondition(list, at, to);
    else yield at;
  }
}

export function isNullTest(list: TokenList, at: number): boolean {
  return list.word(at) === 'is' && list.word(at + (list.word(at + 1) === 'not' ? 2 : 1)) === 'null';
}

/** The string in `profile ->> 'phone'` or `json_extract(profile, '$.phone')`. */
export function isJsonKey(tokens: SqlToken[], at: number): boolean {
  const token = tokens[at];
  if (token?.kind !== 'string') return false;
  const before = `${tokens[at - 2]?.text}${tokens[at - 1]?.text}`;
  const isSubscript = tokens[at - 1]?.text === '[' && !/^array/i.test(before);
  return ['->', '>>', '#>'].includes(before) || isSubscript || unquote(token).startsWith('$.');
}

const SETTING_VALUE = /val(?:ue)?$|值$/i;

export const isSettingValue = (column: string): boolean => SETTING_VALUE.test(column);

/** The strings that could name a setting, as in `key = 'smtp_password' AND value = 'x'`. */
export function settingNames(tokens: SqlToken[]): string[] {
  return tokens
    .filter(({ kind, text }) => kind === 'string' && /^.[\p{L}\d_.-]{2,64}.$/u.test(text))
    .map(unquote);
}
