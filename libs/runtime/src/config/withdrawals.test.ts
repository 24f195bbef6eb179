import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../../test/support/scratch';
import { readConfigFile } from './file';
import { loadConfig } from './load';
import { withdrawalsOf } from './withdrawals';

const file = join(scratchFolder(), 'hintgate.yaml');

const JWT = 'jwt: { issuer: id, audience: us, jwks_url: "https://id.example.com" }\n';
const BOB = '  - name: bob\n    key: second\n';
const SHOP = '  shop:\n    type: sqlite\n    path: shop.db\n';
const GOOD = `sources:
  hr:
    type: sqlite
    path: hr.db
    unmask: [staff.email]
    hide:
      - staff.pay
  pay: { type: query, source: hr, sql: SELECT 1 }
${SHOP}skills:
  review: { requires_context: [pay], prompt: Look }
${JWT}keys:
  - { name: ann, key: first }
${BOB}`;
const HR = ['hr', 'pay', 'review'];

async function afterEdit(content: string | Buffer, before = GOOD) {
  writeFileSync(file, before);
  const applied = await loadConfig({ config: file });
  writeFileSync(file, content);
  const { config, asksForKeys } = withdrawalsOf(
    await readConfigFile(file),
    applied,
    before === GOOD,
  );
  const names = ({ sources, skills, keys, jwt }: typeof config) =>
    [...sources.map(({ info }) => info), ...skills, ...keys]
      .map(({ name }) => name)
      .concat(jwt ? 'jwt' : []);
  return {
    config,
    asksForKeys,
    stopped: names(applied).filter((name) => !names(config).includes(name)),
  };
}

describe.each([
  ['a misspelt setting', (text: string) => `${text}max_row: 5\n`],
  ['a bracket left open at the end', (text: string) => `${text}origins: [a\n`],
  ['a setting given twice', (text: string) => `hosts: []\nhosts: []\n${text}`],
  ['a variable that is not set', (text: string) => `${text}store: \${HINTGATE_TEST_UNSET}\n`],
  ['Windows-1252', (text: string) => Buffer.from(`# Café\n${text}`, 'latin1')],
])('in a file with %s', (_fault, spoil) => {
  test.each([
    ['no other change', '', '', []],
    ['a removed key', BOB, '', ['bob']],
    ['a key that is commented out', '  - { name: ann', '#  - { name: ann', ['ann']],
    ['a misspelt grant', BOB, `${BOB}    read_only: true\n`, ['bob']],
    ['a grant at the top level', BOB, `${BOB}readonly: true\n`, ['ann', 'bob', 'jwt']],
    ['removed token settings', JWT, '', ['jwt']],
    ['a removed source', SHOP, '', ['shop']],
    ['an added hide', SHOP, `${SHOP}    hide: [users]\n`, ['shop']],
    ['a misspelt hide', SHOP, `${SHOP}    hidden: [users]\n`, ['shop']],
    ['a longer hide', 'staff.pay\n', 'staff.pay\n      - staff.bonus\n', HR],
    ['a removed unmask', '    unmask: [staff.email]\n', '', HR],
    [
      'a hide beside the sources',
      SHOP,
      `${SHOP}  hide: [users]\n`,
      ['hr', 'pay', 'shop', 'review'],
    ],
    ['a changed timeout', SHOP, `${SHOP}    timeout_ms: soon\n`, []],
  ])('%s', async (_edit, from, to, stopped) => {
    expect((await afterEdit(spoil(GOOD.replace(from, to)))).stopped).toEqual(stopped);
  });
});

test('a narrowed key works as narrowed, or not at all if the file does not parse', async () => {
  const narrowed = `${GOOD}    readonly: true\n`;
  expect((await afterEdit(`${narrowed}typo: 1`)).config.keys[1]).toMatchObject({ readonly: true });
  expect((await afterEdit(`${narrowed}hosts: [`)).stopped).toEqual(['bob']);
});

test('a restriction takes access away however it is indented', async () => {
  const indents = ['', ' ', '  ', '   ', '    ', '     ', '      ', '        ', '\t'];
  for (const indent of indents) {
    const hidden = await afterEdit(GOOD.replace(SHOP, `${SHOP}${indent}hide: [users]\n`));
    const longer = await afterEdit(GOOD.replace('staff.pay\n', `staff.pay\n${indent}- staff.x\n`));
    const { config } = await afterEdit(`${GOOD}${indent}readonly: true\n`);
    const bobWrites = config.keys.some(({ name, readonly }) => name === 'bob' && !readonly);
    expect([
      indent,
      hidden.stopped.includes('shop'),
      longer.stopped.includes('hr'),
      bobWrites,
    ]).toEqual([indent, true, true, false]);
  }
});

test.each(['', '{{{', '- a list'])('a file that holds only %j allows nothing', async (content) => {
  expect((await afterEdit(content)).config).toMatchObject({
    keys: [],
    jwt: undefined,
    sources: [],
  });
});

test('a first key that cannot be read closes a gateway that had none', async () => {
  const open = `sources:\n${SHOP}`;
  const edit = await afterEdit(`${open}keys:\n  - { name: ann, kee: first }`, open);
  expect([edit.asksForKeys, edit.config.keys]).toEqual([true, []]);
});

test('a removed origin, host or skill ends, and an added one waits for the mended file', async () => {
  const before = 'origins: [a, b]\nhosts: [c]\nskills: { s: { prompt: Look } }';
  const { config } = await afterEdit('origins: [b, d]\ntypo: 1', before);
  expect([config.origins, config.hosts, config.skills]).toEqual([['b'], [], []]);
});
