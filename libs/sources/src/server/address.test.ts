import { MYSQL_URLS } from '../mysql/kind';
import { POSTGRES_URLS } from '../postgres/kind';
import { addressOf } from './address';
import { serverSettings } from './settings';

const address = (url: string, more = {}) =>
  addressOf(
    serverSettings.parse({ type: url.startsWith('m') ? 'mysql' : 'postgres', url, ...more }),
    url.startsWith('m') ? MYSQL_URLS : POSTGRES_URLS,
  );

test.each([
  [
    'postgresql://ada:a%2Fb@db.example:6432/my%20shop',
    { user: 'ada', password: 'a/b', port: 6432, database: 'my shop' },
  ],
  [' postgres://ada:p@ss@db.example/shop\n', { password: 'p@ss', host: 'db.example', port: 5432 }],
  ['postgresql+psycopg://ada@[::1]', { host: '::1', database: 'ada' }],
  ['postgres://ada@/shop?host=/run/db', { host: '/run/db', user: 'ada', database: 'shop' }],
  [
    'postgres:///shop?user=ada@example&password=x',
    { user: 'ada@example', password: 'x', host: 'localhost' },
  ],
  ['mariadb://ada@db.example/shop?ssl-mode=REQUIRED', { port: 3306, tls: { verify: true } }],
  ['mysql://ada@db.example/shop?ssl-mode=DISABLED', { tls: undefined }],
  ['postgres://ada@db.example/shop?sslmode=no-verify', { tls: { verify: false } }],
])('reads %s', (url, expected) => {
  expect(address(url)).toMatchObject(expected);
});

test('the password and tls settings win over the url', () => {
  expect(
    address('postgres://ada:old@db.example/shop?sslmode=disable', { password: 'new', tls: true }),
  ).toMatchObject({
    password: 'new',
    tls: { verify: true },
  });
});

test.each([
  'hunter/2',
  'hunter#2',
  'hunter?2',
  'hunter%2',
  '123/hunter',
  '12#hunter',
  '12?hunter',
  '12?hunter=2',
  'a@hunter/2',
])('a url with the bare password %s is refused without showing it', (password) => {
  const reading = () => address(`postgres://ada:${password}@db.example/shop`);
  expect(reading).toThrow('"password" setting');
  expect(reading).not.toThrow('hunter');
});

test("a MySQL server's key is trusted only on loopback, or where the url says so", () => {
  const trusts = (rest: string) => address(`mysql://ada@${rest}`).trustsServerKey;
  expect(
    ['127.0.0.1/a', 'db.example/a?allowPublicKeyRetrieval=true', '127.example/a'].map(trusts),
  ).toEqual([true, true, false]);
});

test('a url of another kind, or for MySQL with no database, is refused', () => {
  expect(() => address('https://db.example/shop')).toThrow('postgres://user@host');
  expect(() => address('mysql://ada@db.example')).toThrow('names no database');
});
