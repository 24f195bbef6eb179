import type { Dialect } from '@hintgate/protocol';
import { MYSQL, POSTGRES, SQLITE } from './dialects';
import { sqlTokens, unquote } from './tokens';

test.each<[Dialect, string, string[]]>([
  [
    SQLITE,
    `[a b] "c""d" 'it''s' -- :no`,
    ['name a b', 'name c"d', "string it's", 'comment -- :no'],
  ],
  [SQLITE, '张三=:名 ?1', ['word 张三', 'symbol =', 'param :名', 'param ?1']],
  [
    POSTGRES,
    "$x$ ' $ $x$ a::int $1",
    ["string  ' $ ", 'word a', 'symbol ::', 'word int', 'param $1'],
  ],
  [
    MYSQL,
    "'a\\'b' `c` 1--2 # end",
    ["string a\\'b", 'name c', 'number 1', 'symbol -', 'symbol -', 'number 2', 'comment # end'],
  ],
  [
    MYSQL,
    String.raw`'C:\' = 'x' -- it's`,
    ['string C:\\', 'symbol =', 'string x', "comment -- it's"],
  ],
  [MYSQL, String.raw`"a\" = 'b\'c'`, ['name a\\', 'symbol =', "string b\\'c"]],
  [POSTGRES, String.raw`'it\'s' /* /* */ */`, ["string it\\'s", 'comment /* /* */ */']],
])('splits case %#', (dialect, sql, expected) => {
  expect([...sqlTokens(sql, dialect)].map((token) => `${token.kind} ${unquote(token)}`)).toEqual(
    expected,
  );
});
