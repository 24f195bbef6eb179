import { HintgateError } from '@hintgate/protocol';
import { Breaker } from './breaker';

const DOWN = new HintgateError('failed', 'source_failed', 'It is down.');

let now: number;
let breaker: Breaker;

/** The reason that a call ends with. */
const attempt = (error?: HintgateError) =>
  breaker
    .run(() => (error ? Promise.reject(error) : Promise.resolve('ok')))
    .catch(({ reason }) => reason);

const trip = () => Promise.all(Array.from({ length: 5 }, () => attempt(DOWN)));

beforeEach(() => {
  now = 0;
  breaker = new Breaker('shop', () => now);
});

it('stays closed for faults among successes, however many run at once', async () => {
  await Promise.all(Array.from({ length: 20 }, (_, at) => attempt(at % 2 ? DOWN : undefined)));
  expect(breaker.state).toBe('closed');
});

it('pauses longer after each failed probe, up to five seconds', async () => {
  await trip();
  for (const pause of [1000, 2000, 4000, 5000, 5000]) {
    now += pause - 1;
    expect(await attempt()).toBe('breaker_open');
    now += 1;
    expect(await attempt(DOWN)).toBe('source_failed');
  }
});

it('lets one probe through at a time, and closes on its success', async () => {
  await trip();
  now += 1000;
  expect(await Promise.all([attempt(), attempt()])).toEqual(['ok', 'breaker_open']);
  await attempt(DOWN);
  expect(breaker.state).toBe('closed');
});

it.each([
  ['timeout', 'deadline_exceeded'],
  ['timeout', 'statement_timeout'],
  ['params', 'invalid_sql'],
  ['unavailable', 'queue_unavailable'],
] as const)(
  'stays open, and probes again at once, after a probe ends in %s %s',
  async (kind, reason) => {
    await trip();
    now += 1000;
    expect(await attempt(new HintgateError(kind, reason, 'No.'))).toBe(reason);
    expect(breaker.state).toBe('open');
    expect(await attempt()).toBe('ok');
  },
);
