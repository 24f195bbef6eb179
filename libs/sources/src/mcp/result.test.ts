import { valueOf } from './result';

const text = (it: string) => ({ type: 'text', text: it });
const LONG = '{"id": 9007199254740993}';
const [rounded, exact] = [JSON.parse(LONG), { id: '9007199254740993' }];
const link = { uri: 'wiki://a', name: 'A' };

test.each([
  ['no item', [], { result: [] }, { result: [] }],
  ['one item', [text(LONG)], { result: [rounded] }, { result: [exact] }],
  [
    'two items',
    [text(LONG), text(LONG)],
    { result: [rounded, rounded] },
    { result: [exact, exact] },
  ],
  ['one number', [text('7')], { result: [7] }, { result: [7] }],
  ['one string of JSON', [text('{}')], { result: ['{}'] }, { result: ['{}'] }],
  ['an object', [text(LONG)], rounded, exact],
  ['JSON returned as a string', [text(LONG)], { result: LONG }, exact],
  ['a summary', [text('{"found":1}')], { rows: [1] }, { rows: [1] }],
  ['text alone', [text(LONG)], undefined, exact],
  ['one link', [{ type: 'resource_link', ...link }], undefined, [link]],
  ['text and a link', [text('See'), { type: 'resource_link', ...link }], undefined, ['See', link]],
])('reads %s', (_name, parts, structured, expected) => {
  expect(valueOf({ parts, structured }, () => {})).toEqual(expected);
});

test('notes a link beside a structured result, and what is not text', () => {
  const notes: string[] = [];
  const parts = [{ type: 'image' }, { type: 'resource_link', ...link }];
  valueOf({ parts, structured: {} }, (note) => notes.push(note));
  expect(notes).toEqual([expect.stringContaining('not text'), 'It also links to A: wiki://a']);
});
