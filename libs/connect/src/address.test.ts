import fc from 'fast-check';
import { mysqlAddress } from './mysql/address';
import { postgresAddress } from './postgres/address';

const address = (url: string, more = {}) =>
  (/^(?:jdbc:)?m/.test(url) ? mysqlAddress : postgresAddress)({ url, ...more });
const at = (host: string, port: number) => ({ endpoints: [{ host, port }] });

test.each([
  [
    'postgresql://ada:a%2Fb@db.example:6432/my%20shop',
    { user: 'ada', password: 'a/b', database: 'my shop', ...at('db.example', 6432) },
  ],
  [' postgres://ada:p@ss@db.example/shop\n', { password: 'p@ss', ...at('db.example', 5432) }],
  ['postgresql+psycopg://ada@[::1]', { database: 'ada', ...at('::1', 5432) }],
  ['postgres://ada@/shop?host=/run/db', { user: 'ada', database: 'shop', ...at('/run/db', 5432) }],
  ['postgres://ada@%2Frun%2Fdb/shop', at('/run/db', 5432)],
  [
    'postgres:///shop?user=ada@example&password=x',
    { user: 'ada@example', password: 'x', ...at('localhost', 5432) },
  ],
  ['connect_timeout=3 host=db.example password=pwd=1', { password: 'pwd=1' }],
  ['mysql://ada@db.example', { database: '', ...at('db.example', 3306) }],
  ['mysql+pymysql://ada@/shop?unix_socket=/run/db.sock&charset=utf8mb4', at('/run/db.sock', 3306)],
  ['jdbc:mysql://db.example/?user=ada&currentSchema=shop&serverTimezone=UTC', { database: 'shop' }],
])('reads %s', (url, expected) => {
  expect(address(url)).toMatchObject(expected);
});

test.each([
  ['mysql', '', 'prefer', 'nothing'],
  ['mysql', 'ssl-mode=DISABLED', 'disable', 'nothing'],
  ['mysql', 'ssl-mode=PREFERRED', 'prefer', 'nothing'],
  ['mysql', 'ssl-mode=REQUIRED', 'require', 'nothing'],
  ['mysql', 'sslMode=VERIFY_CA&ssl-ca=a.pem', 'require', 'authority'],
  ['mysql', 'sslMode=VERIFY_CA', 'require', 'host'],
  ['mysql', 'ssl_ca=a.pem', 'require', 'authority'],
  ['mysql', 'ssl_mode=VERIFY_IDENTITY', 'require', 'host'],
  ['mysql', 'useSSL=false', 'disable', 'nothing'],
  ['mysql', 'useSSL=true&requireSSL=false', 'prefer', 'nothing'],
  ['mysql', 'useSSL=true&requireSSL=false&verifyServerCertificate=true', 'require', 'host'],
  ['mysql', 'requireSSL=true', 'require', 'nothing'],
  ['mysql', 'sslmode=require&sslaccept=strict', 'require', 'host'],
  ['mysql', 'sslaccept=strict', 'require', 'host'],
  ['mysql', 'ssl={"rejectUnauthorized":true}', 'require', 'host'],
  ['postgres', 'ssl=true', 'require', 'host'],
  ['postgres', 'sslrootcert=system', 'require', 'host'],
  ['postgres', 'sslmode=no-verify&sslrootcert=a.pem', 'require', 'nothing'],
  ['postgres', 'sslmode=require&sslaccept=strict&sslcert=a.pem', 'require', 'host'],
])('on %s, "%s" is to %s TLS and verify %s', (scheme, query, use, verify) => {
  expect(address(`${scheme}://ada@db.example/shop?${query}`).tls).toMatchObject({ use, verify });
});

test.each([
  ['postgres://db.example/shop?shema=archive', 'Did you mean "schema"'],
  ['postgres://db.example/shop?replication=true', '"replication"'],
  ['postgres://db.example/shop?gssencmode=require', 'not supported'],
  ['postgres://a,b/shop?port=1,2,3', '2 hosts and 3 ports'],
  ['mysql://db.example/shop?sessionVariables=time_zone=1', '"sessionVariables"'],
  ['mysql://db.example/shop?schema=archive', 'another schema'],
  ['postgres://db.example/shop?schema=public&search_path=archive', 'Remove one'],
  ['postgres://db.example/shop?currentSchema=a&search_path=b', 'currentSchema and search_path'],
  ['postgres://db.example/shop?ssl=true&useSSL=false', 'ssl and useSSL'],
  ['https://db.example/shop', 'postgres://user@host'],
])('refuses %s', (url, words) => {
  expect(() => address(url)).toThrow(words);
});

test('no refusal shows a part of a password, however it was left unescaped', () => {
  const part = fc.constantFrom('hunter', '2', ...'/?#@:&=%,; '.split(''));
  const password = fc.array(part, { maxLength: 6 }).map((parts) => parts.join(''));
  const url = password.chain((it) =>
    fc.constantFrom(`postgres://ada:${it}@db.example/shop`, `mysql://db.example/a?password=${it}`),
  );
  const refusalOf = (text: string) => {
    try {
      return address(text) && '';
    } catch (error) {
      return (error as Error).message;
    }
  };
  fc.assert(
    fc.property(url, (it) => !refusalOf(it).includes('hunter')),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  'mysql://ada@db.example/shop&password=hunter',
  'jdbc:mysql://db.example/shop;user=ada;password=hunter',
  'postgres://db.example/shop?user=ada;pwd=hunter',
  'postgres://db.example/shop?user=ada?password=hunter',
  'host=db.example dbname= password=hunter',
  'dbname=postgres://ada:hunter@db.example/shop',
])('the password of %s does not become part of a name', (url) => {
  expect(() => address(url)).toThrow('has a password inside another of its parts');
});

test('the password and tls settings win over the url', () => {
  expect(
    address('postgres://ada:old@db.example/shop?sslmode=disable', { password: 'new', tls: true }),
  ).toMatchObject({
    password: 'new',
    tls: { use: 'require', verify: 'host' },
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
