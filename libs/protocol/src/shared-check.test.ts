import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { sharedCheck } from './shared-check';

test('callers that arrive together share one check', async () => {
  let checks = 0;
  const confirm = sharedCheck(async () => ++checks);
  expect(await Promise.all([confirm(null), confirm(null), confirm(null)])).toEqual([1, 1, 1]);
});

test('no caller is given a version from before it arrived', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('write', 'ask', 'wait'), { maxLength: 40 }),
      async (events) => {
        let version = 0;
        const confirm = sharedCheck(async () => {
          const seen = version;
          await nextTurn();
          await nextTurn();
          return seen;
        });
        const lags: Promise<number>[] = [];
        for (const event of events) {
          const atArrival = version;
          if (event === 'write') version++;
          else if (event === 'wait') await nextTurn();
          else lags.push(confirm(null).then((seen) => atArrival - seen));
        }
        expect(Math.max(0, ...(await Promise.all(lags)))).toBe(0);
      },
    ),
    { seed: 1 },
  );
});
