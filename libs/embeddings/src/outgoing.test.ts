import { outgoingText } from './outgoing';

const names = [{ hidden: ['secret_plans', 'gehälter', 'email'], shown: new Set(['email']) }];

test.each([
  ['See _secret_plans_ first', 'See _…_ first'],
  ['idx_secret_plans_id', 'idx_…_id'],
  ['the Secret-Plans, the secret\nplans', 'the …, the …'],
  [String.raw`{"sql":"FROM\nsecret_plans"}`, '{"sql":"FROM  …"}'],
  ['Alle Gehälter'.normalize('NFD'), 'Alle …'],
  ['ｓｅｃｒｅｔ＿ｐｌａｎｓ', '…'],
  ['secret planets by email', 'secret planets by email'],
])('%j goes out as %j, however often it is masked', (text, sent) => {
  expect(outgoingText(text, names)).toBe(sent);
  expect(outgoingText(sent, names)).toBe(sent);
});

test('no cut lets out a piece of a secret or a hidden name', () => {
  const text = 'Card 4111 1111 1111 1111, password: tr0ubador in secret plans, ada@lovelace.org';
  for (let cut = 1; cut < text.length; cut++) {
    const head = outgoingText(text, names, { from: 0, to: cut });
    const tail = outgoingText(text, names, { from: cut, to: text.length });
    expect((head + tail).replace('……', '…')).toBe(outgoingText(text, names));
  }
  expect(outgoingText(text, names)).not.toMatch(/\d|secret|plans|lovelace/);
});
