import { surelyPassed } from './retention';

const DAY = 86_400_000;

test('a process that starts while the clock is 100 days ahead counts from the data', async () => {
  const now = Date.now();
  const dates = [now - 130 * DAY, now - 100 * DAY, now - 1000];
  const newestBefore = async (time: number) => dates.findLast((date) => date < time);
  expect(await surelyPassed(newestBefore)).toBe(now - 100 * DAY);
  expect(await surelyPassed(async () => null)).toBe(0);
});
