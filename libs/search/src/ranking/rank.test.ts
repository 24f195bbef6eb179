import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { itemOf } from '../forms';
import { closeIndexes } from '../index/index-file';
import { apply, readState } from '../index/writer';
import { rank } from './rank';

const folder = mkdtempSync(join(tmpdir(), 'hintgate-'));
afterAll(() => {
  closeIndexes(0);
  rmSync(folder, { recursive: true });
});

let made = 0;
function corpusOf(documents, source = 'documents') {
  const path = join(folder, `${made++}.db`);
  const entries = documents.map((one) => ({ key: one.id, documents: JSON.stringify([one]) }));
  const { state } = apply(path, { after: readState(path), mark: '1', entries, type: source });
  return { source, path, generation: state.generation };
}

const hitsOf = (corpora, question, more = {}) =>
  rank({ corpora, question, items: [], room: 1000, ...more } as any).hits;
const idsOf = (corpus, question, more = {}) => hitsOf([corpus], question, more).map(({ id }) => id);

describe('words', () => {
  const corpus = corpusOf([
    { id: 'stem', text: 'Connections are pooled.' },
    { id: 'camel', text: 'Call getUserProfile first.' },
    { id: 'snake', text: 'Set max_retry_count here.' },
    { id: 'accent', text: 'Le café de Zürich' },
    { id: 'chinese', text: '用户张三无法登录系统' },
    { id: 'asks', text: '为什么？什么？' },
    { id: 'japanese', text: 'パスワードを再設定する方法' },
    { id: 'korean', text: '비밀번호를 변경하려면 설정으로 이동하세요' },
    { id: 'syntax', text: 'NEAR misses' },
  ]);

  test.each([
    ['connecting pools', 'stem'],
    ['user profile', 'camel'],
    ['getuserprofile', 'camel'],
    ['maxRetryCount', 'snake'],
    ['CAFE zurich', 'accent'],
    ['张三为什么不能登录', 'chinese'],
    ['パスワードの再設定', 'japanese'],
    ['비밀번호 변경', 'korean'],
    ['"NEAR( * ^ : -', 'syntax'],
  ])('%s finds %s', (question, id) => expect(idsOf(corpus, question)[0]).toBe(id));

  test('any text is a question, and any text is found by itself', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), fc.string(), (odd, plain) => {
        const text = `${odd} ${plain} zebra`;
        expect(idsOf(corpusOf([{ id: 'one', text }]), text)).toEqual(['one']);
        expect(() => idsOf(corpus, odd + plain)).not.toThrow();
      }),
      { seed: 6, numRuns: 25 },
    );
  });
});

describe('stop words', () => {
  const corpus = corpusOf([
    { id: 'department', text: 'The policy of IT on laptops and phones.' },
    { id: 'pronoun', text: 'It is a policy.' },
    { id: 'agency', text: `${'Other matters come first. '.repeat(200)}WHO gives advice.` },
    { id: 'band', title: 'The Who', text: 'A band.' },
    { id: 'keyword', title: 'with', text: 'Closes files.' },
    { id: 'stem', text: 'Wills' },
  ]);

  test.each([
    ['IT', 'department'],
    ['What is the IT policy?', 'department'],
    ['WHAT IS THE POLICY FOR IT?', 'pronoun'],
    ['WHO', 'agency'],
    ['the who', 'band'],
    ['with', 'keyword'],
    ['will', undefined],
    ['Who is the zebra with?', undefined],
  ])('%s finds %s', (question, id) => expect(idsOf(corpus, question)[0]).toBe(id));

  test('they find a passage, and an item', () => {
    expect(hitsOf([corpus], 'WHO')[0]?.excerpts[0]).toContain('WHO gives');
    const items = [{ id: 'item', text: 'to be' }];
    expect(hitsOf([], 'To be', { items })).toMatchObject([{ id: 'item', score: 1 }]);
  });
});

test('a title, and words that stand together, count for more', () => {
  const corpus = corpusOf([
    { id: 'title', title: 'Rate limit', text: 'one two three four' },
    { id: 'together', text: 'one two rate limit three four' },
    { id: 'apart', text: 'rate one two three four limit' },
  ]);
  expect(idsOf(corpus, 'rate limit')).toEqual(['title', 'together', 'apart']);
});

test('a score does not depend on whether a document is stored, fed or an item', () => {
  const words = fc.array(fc.constantFrom('red', 'green', 'blue', 'cyan', 'pink'), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(words, { minLength: 3 }), words, (texts, asked) => {
      const all = texts.map((text, at) => ({ id: `${at}`, text: text.join(' ') }));
      const third = (which) => all.filter((_, at) => at % 3 === which);
      const scores = (corpora, items) =>
        Object.fromEntries(
          hitsOf(corpora, asked.join(' '), { items, threshold: 0 }).map((hit) => [
            hit.id,
            hit.score,
          ]),
        );
      expect(scores([corpusOf(third(0)), corpusOf(third(1), 'feed')], third(2))).toEqual(
        scores([], all),
      );
    }),
    { seed: 6, numRuns: 15 },
  );
});

describe('among many documents', () => {
  const corpus = corpusOf([
    { id: 'rare', text: 'common usual plain frequent quasar', metadata: { version: 1 } },
    { id: 'scene', type: 'scene', text: 'common words in a much longer line than any other' },
    {
      id: 'tagged',
      text: 'common words in another long line',
      metadata: { version: '2.0', tags: ['a', 'b'], owner: { team: 'x' } },
    },
    ...Array.from({ length: 6000 }, (_, at) => ({
      id: `${at}`,
      text: 'common usual plain frequent',
      metadata: { version: 3 },
    })),
  ]);

  test('the rare word decides', () => {
    expect(idsOf(corpus, 'common usual plain frequent quasar')).toEqual(['rare']);
  });

  test.each([
    [{ version: '2.0' }, ['tagged']],
    [{ version: '1' }, ['rare']],
    [{ version: [1, '2.0'] }, ['rare', 'tagged']],
    [{ tags: 'b', owner: { team: 'x' } }, ['tagged']],
    [{ 'owner.team': 'x' }, ['tagged']],
    [{ type: 'scene' }, ['scene']],
    [{ tags: 'b', version: 1 }, []],
    [{ version: [1, null] }, ['rare', 'scene']],
    [{ version: null, type: 'documents' }, []],
    [{ version: [] }, []],
  ])('the filter %j reaches past better matches', (filter, ids) => {
    expect(idsOf(corpus, 'common', { filter }).sort()).toEqual(ids);
    expect(idsOf(corpus, '', { filter }).sort()).toEqual(ids);
  });

  test('a weight reaches past better matches, and 0 leaves a type out', () => {
    expect(idsOf(corpus, 'common', { weights: { scene: 5 } })[0]).toBe('scene');
    expect(idsOf(corpus, 'common', { weights: { documents: 0, scene: 1 } })).toEqual(['scene']);
    expect(idsOf(corpus, 'longer', { weights: { scene: 0 } })).toEqual([]);
  });

  test('no question gives the items, then the latest documents', () => {
    const items = [{ id: 'item', text: 'here' }];
    expect(idsOf(corpus, ' ', { items, limit: 3 })).toEqual(['item', '5999', '5998']);
  });

  test('every match that has no room is counted', () => {
    const query = { corpora: [corpus], question: 'usual', items: [], room: 20, threshold: 0 };
    expect(rank(query as any)).toMatchObject({ hits: { length: 20 }, omitted: 5981 });
    expect(rank({ ...query, limit: 500 } as any).omitted).toBe(480);
  });
});

test('a long document gives its best passages, and crowds out no other', () => {
  const filler = 'Nothing of note happens on this page. '.repeat(400);
  const corpus = corpusOf([
    {
      id: 'long',
      text: `${filler}The valve opens at noon. ${filler}The valve shuts at dusk. ${filler}`,
    },
    { id: 'flood', text: 'gasket gasket page. '.repeat(30_000) },
    { id: 'small', text: 'One gasket, and some other things.' },
  ]);
  const [{ excerpts }] = hitsOf([corpus], 'valve') as any;
  expect(excerpts[0]).toMatch(/^… .*opens at noon.* … .*shuts at dusk.* …$/);
  expect(excerpts[0].length).toBeLessThan(1500);
  expect(excerpts.at(-1)).toContain('The valve');
  expect(excerpts.at(-1).length).toBeLessThan(210);
  expect(idsOf(corpus, 'gasket', { threshold: 0, limit: 2 })).toEqual(['flood', 'small']);
});

test('stored text cannot start a line of the text form', () => {
  const unit = fc.constantFrom('\n', '\r', '\u2028', '\u0085', '\f', '## schema', '- x', ' ');
  const text = fc.string({ unit });
  fc.assert(
    fc.property(text, text, (field, body) => {
      const hit = {
        id: field,
        title: field,
        type: field,
        metadata: { [field]: field },
        source: 's',
        score: 1,
        excerpts: [body],
      };
      for (const form of itemOf(hit).forms) {
        const [label, ...lines] = form.text().split(/[\n\r\f\u0085\u2028]/);
        expect(label).toMatch(/^-/);
        expect(lines.filter((line) => !line.startsWith('> '))).toEqual([]);
      }
    }),
    { seed: 6 },
  );
});

describe('a name with punctuation', () => {
  const filler = 'and then some more words about other changes '.repeat(15);
  const corpus = corpusOf([
    { id: '2.7.4', title: 'Release 2.7.4', text: 'Notes for 2.7.4.' },
    { id: '2.4.7', text: `${filler} Notes for v2.4.7.` },
    { id: 'C', text: 'Bindings for C.' },
    { id: 'C#', text: 'Bindings for C#.' },
    { id: 'C++', text: 'Bindings for C++17.' },
    { id: 'node.js', text: `${filler} It runs on Node.js.` },
    { id: 'js node', title: 'JS node', text: 'A node in JS.' },
  ]);

  test.each([
    ['2.4.7', '2.4.7'],
    ['What are the notes for 2.4.7?', '2.4.7'],
    ['2.7.4', '2.7.4'],
    ['C bindings', 'C'],
    ['c# bindings', 'C#'],
    ['C++', 'C++'],
    ['node.js', 'node.js'],
    ['2.7', '2.7.4'],
  ])('%s ranks %s first, with no tie', (question, id) => {
    const [first, second] = hitsOf([corpus], question, { threshold: 0 });
    expect(first.id).toBe(id);
    expect(second?.score ?? 0).toBeLessThan(1);
  });
});

test("the shortest excerpt of a table's row still has the header", () => {
  const text = `| Name | Size |\n|-|\n${'| bolt | 4 |\n'.repeat(90)}| washer | 9 |`;
  const [{ excerpts }] = hitsOf([corpusOf([{ id: 'parts', text }])], 'washer');
  expect(excerpts.at(-1)).toMatch(/^\| Name \| Size \|\n\|-\|\n…\n[^]{0,200}\| washer \| 9 \|$/);
});

test("a folder's copies of a passage are given once, and stored documents are all given", () => {
  const copies = ['a.md', 'b.md'].map((id) => ({ id, text: 'zebra', metadata: { path: id } }));
  const folder = corpusOf(copies, 'handbook');
  expect(idsOf(folder, 'zebra')).toHaveLength(1);
  expect(idsOf(folder, 'zebra', { threshold: 0 })).toHaveLength(2);
  expect(idsOf(corpusOf(copies), 'zebra')).toHaveLength(2);
});
