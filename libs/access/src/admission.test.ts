import fc from 'fast-check';
import { Admission } from './admission';
import { callerOf, configOf, withClock } from './testing/fixtures';

function sharedCounter() {
  const counter = {
    totals: new Map<string, number>(),
    trips: 0,
    down: false,
    async add(key: string, amount: number) {
      counter.trips++;
      if (counter.down) return undefined;
      counter.totals.set(key, (counter.totals.get(key) ?? 0) + amount);
      return counter.totals.get(key);
    },
  };
  return counter;
}

function gateway(counter?: ReturnType<typeof sharedCounter>, limits = {}) {
  const admission = new Admission(() => counter);
  admission.configure(configOf({ limits }).limits);
  admission.close();
  return admission;
}

/** Starts `count` calls together, leaves them running, and gives the refusals. */
async function refusals(admission: Admission, caller: any, count: number) {
  const calls = Array.from({ length: count }, async () => admission.admit(caller));
  return (await Promise.allSettled(calls)).flatMap((call: any) => call.reason ?? []);
}

const admitted = async (admission: Admission, caller: any, count: number) =>
  count - (await refusals(admission, caller, count)).length;

test('a limit holds for each key alone, says when to retry, and renews', () =>
  withClock(async (clock) => {
    const alone = gateway(undefined, { rate: '3/min' });
    clock.now += 15_000;
    expect(await refusals(alone, callerOf('a'), 4)).toMatchObject([
      { kind: 'busy', reason: 'rate_limited', details: { retry_after_ms: 45_000 } },
    ]);
    expect(await admitted(alone, callerOf('b', { rate_limit: '5/min' }), 9)).toBe(5);
    clock.now += 45_000;
    expect(await admitted(alone, callerOf('a'), 9)).toBe(3);
  }));

test('gateways together never pass a limit, and each strands at most 1% of it', () =>
  withClock(() =>
    fc.assert(
      fc.asyncProperty(
        fc.integer({ min: 1, max: 600 }),
        fc.array(fc.array(fc.nat(40), { minLength: 3, maxLength: 3 }), { maxLength: 20 }),
        async (limit, rounds) => {
          const counter = sharedCounter();
          const gateways = [gateway(counter), gateway(counter), gateway(counter)];
          const caller = callerOf('a', { rate_limit: `${limit}/h` });
          let total = 0;
          for (const round of rounds) {
            const counts = gateways.map((each, at) => admitted(each, caller, round[at]!));
            for (const count of await Promise.all(counts)) total += count;
          }
          const asked = rounds.flat().reduce((sum, count) => sum + count, 0);
          expect(total).toBeLessThanOrEqual(limit);
          expect(total).toBeGreaterThanOrEqual(
            Math.min(asked, limit - 2 * Math.floor(limit / 100)),
          );
        },
      ),
      { seed: 8, numRuns: 40 },
    ),
  ));

test('few requests wait for the shared counter, and none once the limit is used up', () =>
  withClock(async () => {
    const counter = sharedCounter();
    const only = gateway(counter);
    const caller = callerOf('a', { rate_limit: '5000/min' });
    for (let count = 0; count < 5000; count++) await only.admit(caller);
    const trips = counter.trips;
    expect(trips).toBeLessThan(110);
    expect(await admitted(only, caller, 10)).toBe(0);
    expect(counter.trips).toBe(trips);
  }));

test('a gateway counts alone while the counter is away, and reports that afterwards', () =>
  withClock(async (clock) => {
    const counter = sharedCounter();
    const [first, second] = [gateway(counter), gateway(counter)];
    const [caller, greedy] = ['a', 'b'].map((name) => callerOf(name, { rate_limit: '10/h' }));
    counter.down = true;
    expect(await admitted(first, greedy, 30)).toBe(10);
    expect(await admitted(first, caller, 6)).toBe(6);
    counter.down = false;
    clock.now += 2000;
    expect(await admitted(first, caller, 1)).toBe(1);
    expect(await admitted(second, caller, 10)).toBe(3);
  }));

test('a busy caller leaves room for others, and the cap holds', async () => {
  const capped = gateway(undefined, { in_flight: 100 });
  const refused = await refusals(capped, callerOf('busy'), 200);
  expect(refused).toHaveLength(120);
  expect(refused[0]).toMatchObject({ kind: 'busy', reason: 'overloaded' });
  let others = 0;
  for (let other = 0; other < 30; other++)
    others += await admitted(capped, callerOf(`${other}`), 1);
  expect(others).toBe(20);
  capped.release(callerOf('busy'));
  expect(await admitted(capped, callerOf('busy'), 1)).toBe(0);
  expect(await admitted(capped, callerOf('quiet'), 1)).toBe(1);
});

test('by default one caller may have a thousand batches of ten in flight', async () => {
  expect(await admitted(gateway(), callerOf('a'), 10_000)).toBe(10_000);
});

test.each([
  ['alone', undefined],
  ['with a shared counter', sharedCounter()],
])('a jump of the clock neither locks a key out nor renews its limit, %s', (_how, counter) =>
  withClock(async (clock) => {
    const only = gateway(counter);
    const caller = callerOf('a', { rate_limit: '3/min' });
    expect(await admitted(only, caller, 9)).toBe(3);
    clock.error = 100 * 86_400_000;
    expect(await admitted(only, caller, 9)).toBe(0);
    for (const error of [-30_000, -3_600_000, -3_600_000]) {
      clock.error = error;
      clock.now += 60_000;
      const refused = await refusals(only, caller, 4);
      expect(refused).toHaveLength(1);
      expect(refused[0].details.retry_after_ms).toBeLessThanOrEqual(60_000);
    }
  }),
);
