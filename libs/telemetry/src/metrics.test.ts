import { Metrics } from './metrics';

test('a gauge stops showing what is gone, while counts and buckets add up across scrapes', async () => {
  const metrics = new Metrics();
  let sources = ['a "b"\n', 'c'];
  metrics.gauge('state', 'A state.', (result) => {
    for (const source of sources) result.observe(2, { source });
  });
  const time = metrics.latency('time_seconds', 'A time.');
  time.record(0.0001);
  expect(await metrics.text()).toContain('\nstate{source="a \\"b\\"\\n"} 2\n');

  sources = ['c'];
  time.record(20);
  const lines = (await metrics.text()).split('\n');
  expect(lines.filter((line) => line.startsWith('state'))).toEqual(['state{source="c"} 2']);
  expect(lines).toEqual(
    expect.arrayContaining([
      'time_seconds_bucket{le="0.0001"} 1',
      'time_seconds_bucket{le="30"} 2',
    ]),
  );
  expect(lines.join()).not.toMatch(/otel_|target_info/);
});
