import { jest } from '@jest/globals';
import { Retries } from './retries';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('a job is tried again until it is closed, and closing waits for the run under way', async () => {
  const events: string[] = [];
  const retries = new Retries(async (closing) => {
    await new Promise((resolve) => setTimeout(resolve, 100));
    events.push(closing.aborted ? 'stopped' : 'failed');
    throw new Error('The store is down');
  });
  retries.schedule();
  await jest.advanceTimersByTimeAsync(3150);
  void retries.close().then(() => events.push('closed'));
  await jest.advanceTimersByTimeAsync(60_000);
  expect(events).toEqual(['failed', 'stopped', 'closed']);
});

test('a job that has not begun never runs after closing', async () => {
  const job = jest.fn(() => Promise.resolve());
  const retries = new Retries(job);
  retries.schedule();
  await retries.close();
  await jest.advanceTimersByTimeAsync(60_000);
  expect(job).not.toHaveBeenCalled();
});
