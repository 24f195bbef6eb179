import fc from 'fast-check';
import { documentsOf } from './documents';

const outline = (path, text) =>
  documentsOf(path, text).map(({ id, title, text }) => [id, title, text]);

const GUIDE = `---
title: Guide
version: 1.10
---
Welcome.

# Install
## Linux ##
Run it.

\`\`\`sh
# not a heading
\`\`\`

Windows
-------
Click it.

# Empty
`;

test('Markdown is split at its headings, and front matter is metadata', () => {
  expect(outline('a.md', GUIDE)).toEqual([
    ['a.md:5', 'Guide', 'Welcome.'],
    ['a.md:8', 'Guide > Install > Linux', 'Run it.\n\n```sh\n# not a heading\n```'],
    ['a.md:15', 'Guide > Install > Windows', 'Click it.'],
    ['a.md:19', 'Guide > Empty', ''],
  ]);
  expect(documentsOf('a.md', GUIDE)[1]?.metadata).toEqual({
    version: '1.10',
    path: 'a.md',
    line: 8,
  });
});

test.each(['\r\n', '\r', '  \n'])('lines that end in %j read the same', (end) => {
  expect(documentsOf('a.md', GUIDE.replaceAll('\n', end))).toEqual(documentsOf('a.md', GUIDE));
});

test("a terminal's colour codes are not part of the text", () => {
  expect(documentsOf('a.log', '\u001b[31mError\u001b[0m')[0]?.text).toBe('Error');
});

test('text between two rules is not lost as front matter', () => {
  expect(documentsOf('a.md', '---\n\nJust: a: remark\n\n---\n')[0]?.text).toContain('a: remark');
});

test('other formats have their own headings, and a comment in code is none', () => {
  expect(outline('a.rst', '===\nTop\n===\n\nSub\n~~~\ntext')).toEqual([
    ['a.rst:5', 'Top > Sub', 'text'],
  ]);
  expect(outline('a.adoc', '= Top\n\n== Sub\ntext')).toEqual([['a.adoc:3', 'Top > Sub', 'text']]);
  expect(outline('a.py', '# note\nx = 1')).toEqual([['a.py:1', undefined, '# note\nx = 1']]);
});

test('no code is lost, ids differ, and each piece starts on the line that it names', () => {
  const line = fc.oneof(
    fc.constant(''),
    fc.nat(600).map((length) => 'word '.repeat(length).trim()),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 30 }), (given) => {
      const lines = given.map((text, at) => text && text.replaceAll('word', `w${at + 1}`));
      const documents = documentsOf('a.ts', lines.join('\n'));
      const wordsOf = (texts) => texts.join(' ').split(/\s+/).filter(Boolean).join(' ');
      expect(wordsOf(documents.map(({ text }) => text))).toBe(wordsOf(lines));
      expect(new Set(documents.map(({ id }) => id)).size).toBe(documents.length);
      for (const { text, metadata } of documents)
        expect(/\d+/.exec(text)?.[0]).toBe(`${metadata?.line as number}`);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('Markdown is indexed as it is shown, its code as it is written, and lines keep their numbers', () => {
  const picture = `![A chart](data:image/png;base64,${'iVBORw0K'.repeat(3000)})`;
  const page = `Tea &amp; <b>cake</b>, \`&amp;\`, List<T>. ${picture}\n<!-- a\n# remark -->\n<script>\nrun()\n</script>\n# Code\n\`\`\`\n<b>&lt;</b>\n\`\`\``;
  expect(outline('a.md', page)).toEqual([
    ['a.md:1', undefined, 'Tea & cake, `&amp;`, List<T>. ![A chart]()'],
    ['a.md:7', 'Code', '```\n<b>&lt;</b>\n```'],
  ]);
});

test('each piece of a long table has its header', () => {
  const pieces = documentsOf('a.md', `Name | Size\n--- | ---\n${'bolt | 4\n'.repeat(500)}`);
  expect(pieces).toHaveLength(4);
  for (const { text } of pieces) expect(text).toMatch(/^Name \| Size\n[-| ]+\nbolt \| 4\n/);
});
