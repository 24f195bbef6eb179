import fc from 'fast-check';
import { ReceivedColumns, SentColumns } from './column-lists';

test('each result arrives with its own columns, however many lists have been numbered', () => {
  const lists = Array.from({ length: 700 }, (_list, at) => {
    const columns = [{ name: `c${at}`, type: '' }];
    return at % 10 === 0 ? columns : Object.freeze(columns);
  });
  const [sent, received] = [new SentColumns(), new ReceivedColumns()];
  let spared = 0;
  for (const columns of fc.sample(fc.constantFrom(...lists), { seed: 23, numRuns: 4000 })) {
    const outcome = JSON.parse(JSON.stringify(sent.pack({ columns, rows: [[1]] })));
    if (!outcome.result.columns) spared++;
    received.unpack(outcome);
    expect(outcome.result).toEqual({ columns, rows: [[1]] });
  }
  expect(spared).toBeGreaterThan(1000);
});
