import fc from 'fast-check';
import type { Json } from '@hintgate/protocol';
import { MYSQL, POSTGRES, SQLITE } from '@hintgate/sql/dialects';
import { maskSecrets, maskOfKind, maskText } from './mask';
import { kindOfName } from './mask-names';
import { maskSql } from './mask-sql';

const maskValue = (column: string, value: Json) => maskOfKind(kindOfName(column), value);

test.each([
  ['password', 'hunter2!', '********'],
  ['PasswordHash', '5f4dcc3b', '********'],
  ['userpassword', 1234, '****'],
  ['user_pwd', 'ab', '**'],
  ['pin', '0042', '****'],
  ['client_secret', 'abc', '***'],
  ['登录密码', '秘密123', '*****'],
  ['apiKey', 'ab12-cd34', '****-****'],
  ['refresh_token', 'abc.def', '***.***'],
  ['session_id', 'f00dfeed', '********'],
  ['访问令牌', 'abcdef', '******'],
  ['card_number', '1234 5678 9012 3456', '**** **** **** ****'],
  ['SSN', 123456789, '*********'],
  ['passport_id', 'E1234567', '********'],
  ['user_id', '110105194912310021', '******************'],
  ['card_id', '4111111111111111', '****************'],
  ['id_card', '12345X', '******'],
  ['national_id', 'AB123456', '********'],
  ['身份证号码', '11010100000000123X', '******************'],
  ['银行卡号', '6200 0000', '**** ****'],
  ['Email', 'alice@example.com', 'a****@*******.com'],
  ['e-mail 2', 'root@localhost', '****@*********'],
  ['电子邮箱', '张三@例子.中国', '**@**.**'],
  ['HomePhone', '(12) 3923-5555', '(**) ****-****'],
  ['Fax', '030-0076545', '***-*******'],
  ['mobile_no', 5550100, '*******'],
  ['联系电话', '８８８８６６６６', '********'],
  ['手机号', '1380013', '*******'],
])('masks by name: %s', (column, value, masked) => {
  expect(maskValue(column, value)).toBe(masked);
});

test.each([
  ['token_count', 123456789],
  ['prompt_tokens', 1500],
  ['max_tokens', 1000000],
  ['token_type', 'bearer'],
  ['password_changed_at', '2026-01-02 03:04:05'],
  ['has_password', 1],
  ['email_verified', 'yes'],
  ['CreditCardID', 12345],
  ['home_mailing_city', 'Oslo'],
  ['email_id', 1234567],
  ['phone', 'iPhone 15'],
  ['手机品牌', 'Model 12345'],
  ['passenger', 'Alice'],
  ['secretary', 'Bob'],
  ['shipping', 'express'],
  ['hotel', 'Room 12345'],
  ['id', '4111111111111111'],
  ['order_no', 13812345678],
  ['revenue', 15000000000],
  ['password', null],
  ['password', true],
])('leaves %s = %s', (column, value) => {
  expect(maskValue(column, value)).toBe(value);
});

// Built from parts, so that no scanner takes them for real keys.
const KEYS = [
  ['sk', 'proj', 'a1B2'.repeat(6)].join('-'),
  ['ghp', 'a1B2'.repeat(9)].join('_'),
  `AKIA${'A1B2'.repeat(4)}`,
  ['eyJhbGciOiJIUzI1NiJ9', 'eyJzdWIiOiIxIn0', 'c2lnbmF0dXJl'].join('.'),
  `$2b$12$${'aB3/'.repeat(13)}`,
];
const SENSITIVE = [
  ...KEYS,
  'first.last+tag@mail.example.org',
  '4111111111111111',
  '5555 5555 5555 4444',
  '3782-822463-10005',
  '11010519491231002X',
  '078-05-1120',
  'GB82 WEST 1234 5698 7654 32',
  '13812345678',
  '138-1234-5678',
  '+86 138 1234 5678',
  '+1 (202) 555-0143',
  '(202) 555-0143',
  '202.555.0143',
  '+442079460958',
  '010-12345678',
];

test.each(SENSITIVE)('masks by form, alone and inside text: %s', (value) => {
  for (const [before, after] of [
    ['', ''],
    ['Reach me at ', '.'],
    ['请联系', '，谢谢'],
  ] as const) {
    const masked = maskValue('note', before + value + after) as string;
    expect(masked).toHaveLength((before + value + after).length);
    expect(
      masked.slice(before.length, before.length + value.length).replace(/^.|\.org$/g, ''),
    ).not.toMatch(/[a-z\d]/i);
    expect([masked.startsWith(before), masked.endsWith(after)]).toEqual([true, true]);
  }
});

test.each([
  '2026-01-02T03:04:05.678+08:00',
  '2026-01-02 03:04:05 +0800',
  '01-02-2026',
  '20260102030405',
  '1767323045678',
  '1234567890123456789',
  '4111111111111112',
  '0.13812345678',
  '1,299.00',
  '+12.3456789',
  '192.168.100.200',
  '550e8400-e29b-41d4-a716-446655440000',
  'ORD-2026-000123',
  '978-0-306-40615-7',
  'logo@2x.png',
  'https://example.com:8080/a?page=2',
  'The password is wrong. Which email: work or home?',
  'How many tokens: 1500',
  '密码是什么',
])('raises no alarm for %s', (text) => {
  expect(maskText(text)).toBe(text);
});

test.each([
  ['login failed: password=hunter2&user=ann', 'login failed: password=*******&user=ann'],
  ['my password is hunter2', 'my password is *******'],
  ['我的密码是abc123，请重置', '我的密码是******，请重置'],
  ['电话：555 0100', '电话：*** ****'],
  ['sent {"api_key": "a b"} twice', 'sent {"api_key": "* *"} twice'],
  ['Authorization: Bearer abc123', 'Authorization: ****** ******'],
  ['postgres://app:p@ss@db/shop', 'postgres://app:****@db/shop'],
])('masks what is labelled: %s', (text, masked) => {
  expect(maskText(text)).toBe(masked);
});

test.each([
  [
    '{"id": 1234567890123456789, "password": "a\\"b", "phones": [5550100, {"home": "555 0101"}], "n": 1.10}',
    '{"id": 1234567890123456789, "password": "****", "phones": ["*******", {"home": "*** ****"}], "n": 1.10}',
  ],
  [
    '{"\\u5bc6\\u7801":"x","to":"a\\u0040b.org","ok":null}',
    '{"\\u5bc6\\u7801":"*","to":"*@*.***","ok":null}',
  ],
  ['{"body":"{\\"token\\":\\"abcdef\\"}"}', '{"body":"{\\"token\\":\\"******\\"}"}'],
  ['[{"name":"Ann","secret":"cut sho', '[{"name":"Ann","secret":"*******'],
  ['[2026-01-02 03:04] login password="hunter2"', '[2026-01-02 03:04] login password="*******"'],
  ['"Ann" <ann@example.com>', '"Ann" <a**@*******.com>'],
])('masks inside JSON text, and text that starts like it: %s', (text, masked) => {
  expect(maskValue('payload', text)).toBe(masked);
});

test('masks inside JSON values', () => {
  expect(maskValue('profile', { name: 'Ann', auth: [{ pwd: 'abc' }] })).toEqual({
    name: 'Ann',
    auth: [{ pwd: '***' }],
  });
});

test('JSON text stays JSON, and keeps no secret wherever it is nested', () => {
  const secret = fc.stringMatching(/^Zq[a-z0-9 ]{4,12}$/);
  fc.assert(
    fc.property(
      fc.jsonValue(),
      fc.string(),
      secret,
      fc.constantFrom(...SENSITIVE),
      (noise, key, password, form) => {
        const text = JSON.stringify({ noise, [`${key}_`]: [{ password }, `see ${form}`] });
        const masked = maskValue('payload', text) as string;
        expect(() => JSON.parse(masked)).not.toThrow();
        expect([masked.includes(password), masked.includes(form)]).toEqual([false, false]);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [`u.email = 'ann@example.com' AND name = 'Ann'`, `u.email = 'a**@*******.com' AND name = 'Ann'`],
  [`'it''s' = "Password" OR id = 12345`, `'****' = "Password" OR id = 12345`],
  [
    `lower(token) IN ('abcdef', lower('GHIJKL')) LIMIT 100`,
    `lower(token) IN ('******', lower('******')) LIMIT 100`,
  ],
  [
    'ssn BETWEEN 100000000 AND 200000000 AND age > 100',
    `ssn BETWEEN '*********' AND '*********' AND age > 100`,
  ],
  [`substr(password, 1, 3) LIKE 'ab%'`, `substr(password, 1, 3) LIKE '***'`],
  [`data ->> '$.password' = 'abc'`, `data ->> '$.password' = '***'`],
  [`password = (SELECT 'abc')`, `password = (SELECT '***')`],
  [`(name, password) = ('a', 'b')`, `(name, password) = ('*', '*')`],
  [`密码 = 'abc' -- for ann@example.com`, `密码 = '***' -- for a**@*******.com`],
  [
    `note = '13812345678' AND order_id = 13812345678`,
    `note = '***********' AND order_id = 13812345678`,
  ],
  [`token_count > 100000 AND day = '2026-01-02'`, `token_count > 100000 AND day = '2026-01-02'`],
])('masks the literals of SQL: %s', (condition, masked) => {
  const select = `SELECT password, 'label' FROM users u WHERE `;
  expect(maskSql(select + condition, SQLITE, [])).toBe(select + masked);
});

test('masks the strings of each dialect, and leaves unmasked columns', () => {
  expect(maskSql('SELECT 1 FROM t WHERE pwd = $x$abc$x$', POSTGRES, [])).toBe(
    `SELECT 1 FROM t WHERE pwd = '***'`,
  );
  expect(maskSql('SELECT 1 FROM t WHERE `pwd` = "abc"', MYSQL, [])).toBe(
    "SELECT 1 FROM t WHERE `pwd` = '***'",
  );
  const sql = (table: string) => `SELECT 1 FROM ${table} WHERE email = 'ann@example.com'`;
  expect(maskSql(sql('staff'), SQLITE, ['staff.email'])).toBe(sql('staff'));
  expect(maskSql(sql('users'), SQLITE, ['staff.email'])).not.toContain('ann@');
});

// Any of these would outlast the test's time limit if the work grew with the square of the length.
test.each([
  'a',
  '1',
  '1 ',
  'a@',
  'a.',
  'eyJ',
  'eyJ-',
  '"',
  '\\',
  ' ',
  '[',
  '密',
  'pwd="',
  'pwd: a ',
  '://a:',
  '$2b$',
  '(',
  "'a',",
])('takes a long run of %j', (unit) => {
  const text = `${unit.repeat(200_000 / unit.length)}:1`;
  expect(maskText(text)).toHaveLength(text.length);
  expect(maskValue('payload', `["${text}`)).toHaveLength(text.length + 2);
  expect(maskSql(text, SQLITE, ['a.b']).length).toBeGreaterThan(0);
});

test("a setting's value is masked by the name that the statement gives it", () => {
  const asked = (key: string) =>
    maskSql(`SELECT 1 FROM settings WHERE key = '${key}' AND value = 'plainword'`, SQLITE, []);
  expect(asked('smtp_password')).toMatch(/'smtp_password' AND value = '\*+'$/);
  expect(asked('theme')).toContain('plainword');
});

test.each([
  ['DB_PASSWORD=hunter2x', 'DB_PASSWORD=********'],
  ['url: postgres://app:s3cret@db/shop', 'url: postgres://app:******@db/shop'],
  [`use ghp_${'a1'.repeat(10)} to log in`, `use ***_${'*'.repeat(20)} to log in`],
  ['"api_key": "9f8e7d6c5b4a39281706"', '"api_key": "********************"'],
  ['password: string; token = lexer.next(2)', undefined],
  ['password = sha256(input)', undefined],
  ['Write to ann@example.com, or phone: 555-123-4567', undefined],
])('in a document, %j becomes %j', (text, masked) => {
  expect(maskSecrets(text)).toBe(masked ?? text);
});
