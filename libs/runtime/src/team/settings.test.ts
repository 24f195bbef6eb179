import { teamSettings } from './settings';

it.each(['redis://cache', 'redis://[::1]:6380/2', 'rediss://team:p%40ss%23@cache:6380/'])(
  'takes %s',
  (url) => expect(teamSettings.redis.parse(url)).toBe(url),
);

it.each([
  'cache:6379',
  'redis://:hunter2/x@cache',
  'redis://:hunter2%@cache',
  'redis://team:1#hunter2@cache',
  'redis://:hunter2@cache/name',
])('refuses %s, and does not repeat the password', (url) => {
  const messages = teamSettings.redis.safeParse(url).error?.issues.map(({ message }) => message);
  expect(messages).toEqual([expect.stringContaining('redis://')]);
  expect(messages?.join()).not.toContain('hunter2');
});
