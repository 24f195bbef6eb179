import { jest } from '@jest/globals';
import { inSharedTurn } from './pace';

test('shared work goes side by side until its turn has taken long, and keeps its order', async () => {
  let now = 0;
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => now);
  const done: (number | string)[] = [];
  setImmediate(() => done.push('another request'));
  const work = (at: number) => inSharedTurn(() => ((now += 4), done.push(at)));
  await Promise.all([1, 2, 3, 4, 5].map(work));
  clock.mockRestore();
  expect(done).toEqual([1, 2, 3, 'another request', 4, 5]);
});
