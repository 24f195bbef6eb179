import { POSTGRES, SQLITE } from '@hintgate/sql/dialects';
import { maskerFor } from './masker';

function masked(sql: string, value: string, unmask: string[] = []) {
  const result = { columns: [{ name: 'out', type: '' }], rows: [[value]], truncated: false };
  return maskerFor(sql, { dialect: SQLITE, unmask } as any)(result)[0]!.out;
}

test.each([
  'SELECT id, u.password AS out FROM users u',
  'SELECT "password" out FROM users',
  "SELECT coalesce(password, '') || name AS out FROM users",
])('%s is masked', (sql) => {
  expect(masked(sql, 'plainword')).not.toContain('plainword');
});

test('text that is joined with an address keeps its words', () => {
  expect(
    masked("SELECT note || ' ' || email AS out FROM users", 'late someone@example.com'),
  ).toMatch(/^late s\*/);
});

test('unmask applies only where the statement reads that table', () => {
  const value = 'someone@example.com';
  expect(masked('SELECT email AS out FROM users', value, ['users.email'])).toBe(value);
  expect(masked('SELECT email AS out FROM staff', value, ['users.email'])).not.toBe(value);
});

test("a setting's value is masked by its name, and a page's text is not by its title", () => {
  const columns = ['title', 'text'].map((name) => ({ name, type: '' }));
  const rows = ['smtp_password', 'theme', 'Password reset'].map((name) => [name, 'plainword']);
  const mask = maskerFor('SELECT name AS title, value AS text FROM settings', {
    dialect: SQLITE,
  } as any);
  expect(mask({ columns, rows, truncated: false }).map(({ text }) => text)).toEqual([
    '*********',
    'plainword',
    'plainword',
  ]);
});

test('a whole PostgreSQL row in one cell is masked', () => {
  const result = {
    columns: [{ name: 'u', type: '' }],
    rows: [['(1,plainword)']],
    truncated: false,
  };
  const mask = (sql: string) => maskerFor(sql, { dialect: POSTGRES } as any)(result)[0]!.u;
  expect(mask('SELECT u FROM users u')).not.toContain('plainword');
  expect(mask('SELECT note AS u FROM users')).toBe('(1,plainword)');
});
