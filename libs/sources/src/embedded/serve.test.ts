import { perform } from './serve';

test('an error in opening a source fails only that read, and the next read opens it', async () => {
  let attempts = 0;
  const source = {
    open() {
      if (++attempts === 1) throw new Error('not ready');
      return { echo: (input) => input, close() {} };
    },
  };
  const job = { id: 1, request: { source: 1, name: 'echo', input: 7 }, canWait: false };
  expect(await perform(source, job)).toMatchObject({
    status: 'failed',
    error: { message: expect.stringContaining('not ready') },
  });
  expect(await perform(source, job)).toEqual({ status: 'done', result: 7 });
  expect(await perform(source, job)).toEqual({ status: 'done', result: 7 });
  expect(attempts).toBe(2);
});
