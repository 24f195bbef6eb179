import { slipIn } from './ask-arguments';

test.each([
  ['which', ['orders'], 'in quotes'],
  ['package.json', [], 'question comes first'],
  ['./docs', ['Who ordered?'], 'question comes first'],
  ['postgres://ann:hunter2@db.test/shop', [], 'question comes first'],
])('the question %j with the sources %j is a slip', (question, sources, remedy) => {
  expect(slipIn(question, sources)).toContain(remedy);
});

test.each([
  ['docs', []],
  ['refunds', ['docs']],
  ['What does package.json hold?', ['gone.db']],
  ['users.email', []],
])('the question %j with the sources %j is none', (question, sources) => {
  expect(slipIn(question, sources)).toBeUndefined();
});
