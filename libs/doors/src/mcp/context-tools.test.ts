import { JsonTextReader } from '@hintgate/text/json-reader';
import { getContext, sqlQuery } from './context-tools';

const context = { jsonText: new JsonTextReader() };

test.each([{ timeout_ms: 600_000 }, { timeout_ms: '90000' }, { params: { timeoutMs: 70_000 } }])(
  'a call with %j still ends before clients give up, near 60 s',
  (args) => {
    const { params } = sqlQuery({ query: 'SELECT 1', ...args }, context);
    expect(params.timeout_ms ?? params.timeoutMs).toBe(55_000);
  },
);

test('explain and format: json still give text, once', () => {
  const { textOf } = getContext({}, context) as { textOf: (result: any) => string };
  expect(textOf({ text: 'rows', plan: { steps: [] }, hints: {} })).toBe(
    'rows\n## plan\n{"steps":[]}',
  );
  expect(textOf({ context: { a: 1 }, hints: {} })).toBe('{"context":{"a":1},"hints":{}}');
});
