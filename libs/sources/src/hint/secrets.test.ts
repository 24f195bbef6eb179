import { secretRemover } from './secrets';

const SECRET = 'a1/b2+c3d4e5';

test.each([
  { headers: { Authorization: `Bearer ${SECRET}` } },
  { headers: { 'Ocp-Apim-Subscription-Key': SECRET } },
  { headers: { Cookie: `sid=${SECRET}; theme=dark` } },
  { url: `https://example.com/?q={q}&key=${SECRET}` },
  { url: `https://example.com/?access_token=${encodeURIComponent(SECRET)}` },
  { env: { GITHUB_TOKEN: SECRET } },
  { args: ['--api-key', SECRET] },
  { args: [`--token=${SECRET}`] },
])('the secret of %j is removed, however it is spelled', (settings) => {
  const remove = secretRemover({ headers: {}, ...settings });
  expect(remove(`${SECRET} a1\\/b2+c3d4e5 a1%2Fb2%2Bc3d4e5`)).toBe(
    '[redacted] [redacted] [redacted]',
  );
});

test("a URL's password is removed", () => {
  const url = 'postgres://app:long-password@db/shop';
  for (const settings of [{ env: { DATABASE_URL: url } }, { args: [url] }]) {
    expect(secretRemover({ headers: {}, ...settings })(url)).toBe(
      'postgres://app:[redacted]@db/shop',
    );
  }
});

test('settings that are no secrets stay in the reply', () => {
  const remove = secretRemover({
    url: 'https://example.com/?design=material3&author=octocat99&sort_key=created_at&keyword=database',
    headers: { 'X-Assignee': 'someone-1' },
    env: { PROJECT_KEY: 'PLATFORM' },
  });
  const text = 'material3 octocat99 created_at database someone-1 PLATFORM-7';
  expect(remove(text)).toBe(text);
});
