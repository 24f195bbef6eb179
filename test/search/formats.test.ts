// Each format through the built parser, as a folder's files go.
import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Parsers } from '@hintgate/sources/files/parsers';
import { docxOf, pdfOf, xlsxOf, zipOf, type Drawn } from '../support/office-files';
import { scratchFolder } from '../support/scratch';

const folder = realpathSync(scratchFolder());
const parsers = new Parsers();
afterAll(() => parsers.close());

async function entryOf(id: string, content: string | Buffer, by = parsers): Promise<any> {
  writeFileSync(join(folder, id), content);
  return (await by.parse({ path: join(folder, id), id })).entry;
}

const outline = async (id: string, content: string | Buffer) =>
  (await entryOf(id, content)).map(({ id, title, text }) => [id, title, text]);

const row = (y: number, ...cells: string[]) =>
  cells.flatMap((text, at): Drawn[] => (text ? [[50 + 150 * at, y, text]] : []));

describe('PDF', () => {
  const left = [
    'the first column starts at the top',
    'and it goes on to a second line,',
    'then a third line follows that one',
    'before the fourth brings its end.',
  ];
  const right = left.map((line) => line.replace('first', 'other'));
  const column = (x: number, lines: string[]) =>
    lines.map((text, at): Drawn => [x, 100 + 12 * at, text]);
  const columns = [...column(50, left), ...column(320, right)];

  test.each([
    ['one after the other', columns],
    ['line by line', columns.toSorted((a, b) => a[1] - b[1])],
  ])('columns that are drawn %s are read one after the other', async (_how, drawn) => {
    expect(await outline('a.pdf', pdfOf([[[50, 60, 'Two columns', 16], ...drawn]]))).toEqual([
      ['a.pdf#page=1', 'Two columns', [...left, ...right].join(' ')],
    ]);
  });

  test('a table keeps its empty and wrapped cells, and its header on the next page', async () => {
    const pages: Drawn[][] = [
      [
        ...row(700, 'Part', 'Count', 'Remark'),
        ...row(724, 'Bolt', '', 'Sold out'),
        [350, 736, 'until May'],
      ],
      row(60, 'Nut', '12', 'In stock').concat(row(84, 'Pin', '3', 'Low')),
    ];
    expect((await outline('b.pdf', pdfOf(pages))).map(([, , text]) => text)).toEqual([
      '| Part | Count | Remark |\n|-|\n| Bolt |  | Sold out until May |',
      '| Part | Count | Remark |\n|-|\n| Nut | 12 | In stock |\n| Pin | 3 | Low |',
    ]);
  });

  test('Chinese and Japanese are read, with no space where a line ends', async () => {
    const pages = [column(50, ['年假一共有三', '十天。']), column(50, ['休暇は三十日です。'])];
    expect(await outline('c.pdf', pdfOf(pages))).toEqual([
      ['c.pdf#page=1', undefined, '年假一共有三十天。'],
      ['c.pdf#page=2', undefined, '休暇は三十日です。'],
    ]);
  });

  test('a hyphen at the end of a line goes by how the file spells the word', async () => {
    const lines = ['a well-kept garden, a gar-', 'den that is always well-', 'kept'];
    expect((await entryOf('d.pdf', pdfOf([column(50, lines)])))[0].text).toBe(
      'a well-kept garden, a garden that is always well-kept',
    );
  });

  test('scanned pages are named, and blank ones are not', async () => {
    expect(await entryOf('e.pdf', pdfOf([row(60, 'Typed'), [], 'scan']))).toMatchObject({
      documents: [{ text: 'Typed', metadata: { path: 'e.pdf', page: 1 } }],
      unread: expect.stringContaining('page 3 has no text'),
    });
  });
});

test('Word: headings and tables, and no deleted text', async () => {
  const p = (text: string) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const tr = (...cells: string[]) =>
    `<w:tr>${cells.map((text) => `<w:tc>${p(text)}</w:tc>`).join('')}</w:tr>`;
  const body = `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>R&amp;D</w:t></w:r></w:p>
    <w:p><w:del><w:r><w:delText>Struck</w:delText></w:r></w:del></w:p><w:tbl>${tr('Team', 'Size')}${tr('Optics', '4')}</w:tbl>`;
  expect(await outline('a.docx', await docxOf(body))).toEqual([
    ['a.docx#section=1', 'R&D', '| Team | Size |\n|-|\n| Optics | 4 |'],
  ]);
});

test('PowerPoint: slides are numbered as they are shown, and have their notes', async () => {
  const shape = (role: string, text: string) =>
    `<p:sp><p:ph type="${role}"/><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp>`;
  const link = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="x/${type}" Target="${target}"/>`;
  const deck = await zipOf({
    'ppt/presentation.xml': '<p:sldIdLst><p:sldId r:id="b"/><p:sldId r:id="a"/></p:sldIdLst>',
    'ppt/_rels/presentation.xml.rels':
      link('a', 'slide', 'slides/1.xml') + link('b', 'slide', '/ppt/slides/2.xml'),
    'ppt/slides/1.xml': shape('title', 'Close') + shape('body', 'Q&amp;A') + shape('sldNum', '2'),
    'ppt/slides/2.xml': shape('ctrTitle', 'Open'),
    'ppt/slides/_rels/2.xml.rels': link('n', 'notesSlide', '../notes/1.xml'),
    'ppt/notes/1.xml': shape('body', 'Smile'),
  });
  expect(await outline('a.pptx', deck)).toEqual([
    ['a.pptx#slide=1', 'Open', 'Notes: Smile'],
    ['a.pptx#slide=2', 'Close', 'Q&A'],
  ]);
});

test('Excel: values as cells show them, each table under its own caption, and no hidden sheet', async () => {
  const book = await xlsxOf((workbook) => {
    const sheet = workbook.addWorksheet('Sales');
    const header = ['Code', 'Day', 'Share'];
    const day = new Date('2024-02-01');
    sheet.addRows([
      ['North'],
      header,
      [7, day, { formula: '1/4', result: 0.25 }],
      [],
      ['South'],
      header,
      [8, day, 0],
    ]);
    sheet.getColumn(1).numFmt = '000';
    sheet.getColumn(3).numFmt = '0%';
    workbook.addWorksheet('Workings', { state: 'hidden' }).addRow(['unseen']);
  });
  expect(await outline('a.xlsx', book)).toEqual([
    ['a.xlsx#sheet=Sales&cells=A1:C1', 'Sales', 'North'],
    [
      'a.xlsx#sheet=Sales&cells=A3:C3',
      'Sales > North',
      '| Code | Day | Share |\n|-|\n| 007 | 2024-02-01 | 25% |',
    ],
    ['a.xlsx#sheet=Sales&cells=A5:C5', 'Sales', 'South'],
    [
      'a.xlsx#sheet=Sales&cells=A7:C7',
      'Sales > South',
      '| Code | Day | Share |\n|-|\n| 008 | 2024-02-01 | 0% |',
    ],
  ]);
});

test('Excel: a workbook as other programs lay it out, with a chart and a note', async () => {
  const link = (type: string, target: string) =>
    `<Relationships><Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  const book = await zipOf({
    'xl/workbook.xml':
      '<x:workbook><x:sheets><x:sheet name="One" sheetId="1" r:id="a"/></x:sheets></x:workbook>',
    'xl/_rels/workbook.xml.rels': link('worksheet', '/xl/worksheets/sheet1.xml'),
    'xl/worksheets/sheet1.xml':
      '<x:worksheet><x:sheetData><x:row r="1"><x:c r="A1"><x:v>42</x:v></x:c></x:row></x:sheetData></x:worksheet>',
    'xl/worksheets/_rels/sheet1.xml.rels': link('comments', '/xl/comments/comment1.xml'),
    'xl/comments/comment1.xml':
      '<comments><commentList><comment ref="A1"><text><t>Checked</t></text></comment></commentList></comments>',
    'xl/drawings/drawing1.xml': '<wsDr/>',
    'xl/drawings/_rels/drawing1.xml.rels': link('chart', '/xl/charts/chart1.xml'),
  });
  expect(await outline('b.xlsx', book)).toEqual([
    ['b.xlsx#sheet=One&cells=A1:A1', 'One', '42 (note: Checked)'],
  ]);
});

test('HTML: only what a reader sees', async () => {
  const page = `<title>Menu</title><style>p{}</style><script>let a = "<p>"</script><nav>Home</nav>
    <h2>Caf&eacute;</h2><p hidden>Old</p><p>Tea &amp; <b>cake</b><img src="data:image/png;base64,AAAA">
    <table><tr><th>Day<th>Dish<tr><td rowspan=2>Mon<td>Soup<tr><td>Pie</table>`;
  expect(await outline('a.html', page)).toEqual([
    [
      'a.html#section=1',
      'Menu > Café',
      'Tea & cake\n\n| Day | Dish |\n|-|\n| Mon | Soup |\n| Mon | Pie |',
    ],
  ]);
});

test('a notebook: code with its lead and its output, and no picture', async () => {
  const picture = {
    data: { 'image/png': 'iVBOR'.repeat(99), 'text/plain': ['<Figure size 1x1>'] },
  };
  const cells = [
    { cell_type: 'markdown', source: ['# Prices\n', 'Plot them.'] },
    { cell_type: 'code', source: 'plot()', outputs: [picture] },
    { cell_type: 'code', source: ['mean()'], outputs: [{ text: ['4.5\n'] }] },
  ];
  expect(await outline('a.ipynb', JSON.stringify({ cells }))).toEqual([
    ['a.ipynb#cell=1', 'Prices', 'Plot them.\n\nplot()'],
    ['a.ipynb#cell=3', 'Prices', 'mean()\n\nOutput:\n4.5'],
  ]);
});

test('OpenAPI: an operation has what its references point to, even in a circle', async () => {
  const to = (name: string) => ({ $ref: `#/components/schemas/${name}` });
  const api = {
    openapi: '3.1.0',
    paths: {
      '/trees/{id}': {
        parameters: [{ name: 'id' }],
        get: { summary: 'One tree', responses: { 200: to('Tree') } },
      },
    },
    components: {
      schemas: {
        Tree: { properties: { root: to('Node') } },
        Node: { items: to('Node'), maxItems: 2 },
      },
    },
  };
  const [, operation] = await entryOf('api.json', JSON.stringify(api));
  expect(operation).toMatchObject({ id: 'api.json#operation=GET /trees/{id}', title: 'One tree' });
  expect(operation.text).toContain('parameters: [{name: id}]');
  expect(operation.text).toMatch(/\n#\/components\/schemas\/Node: .*maxItems: 2\}$/);
  expect(await outline('other.yaml', 'swagger: true')).toEqual([
    ['other.yaml:1', undefined, 'swagger: true'],
  ]);
});

test.each([',', ';', '\t'])(
  'each piece of a CSV with %j has the header, and names its line',
  async (mark) => {
    const rows = Array.from({ length: 300 }, (_, at) => `line ${at + 4}${mark}"a${mark}b"`);
    const [title, ...pieces] = await entryOf(
      'a.csv',
      ['Stock', '', `name${mark}note`, ...rows].join('\r\n'),
    );
    expect(title.text).toBe('| Stock |');
    expect(pieces.length).toBeGreaterThan(2);
    for (const { text, metadata } of pieces)
      expect(text).toMatch(`| name | note |\n|-|\n| line ${metadata.line} |`);
    expect(pieces.flatMap(({ text }) => text.match(/line \d+/g))).toHaveLength(300);
  },
);

test.each([
  ['gbk', '我们的员工每年有三十天的假期，请在出发以前告诉你的经理。这是公司的规定，大家都要了解。'],
  [
    'shift_jis',
    '社員は毎年三十日の休暇をとることができます。出発する前に、かならず上司に知らせてください。',
  ],
  [
    'windows-1252',
    'Les employés ont droit à trente jours de congé, et à une prime de 50 € pour l’été.',
  ],
])('text in %s is read', async (encoding, text) => {
  const decoder = new TextDecoder(encoding);
  const codes = new Map<string, number[]>([
    ['€', [0x80]],
    ['’', [0x92]],
  ]);
  for (let code = 0xffff; code > 0; code--) {
    const bytes = code > 0xff ? [code >> 8, code & 0xff] : [code];
    codes.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  const saved = Buffer.from(Array.from(text).flatMap((letter) => codes.get(letter)!));
  expect((await entryOf('old.txt', saved))[0].text).toBe(text);
});

test('a file that is not read says why', async () => {
  const key = ['-----BEGIN PRIVATE KEY-----', 'Ab1x'.repeat(16)];
  const locked = Buffer.concat([
    Buffer.from('d0cf11e0', 'hex'),
    Buffer.from('EncryptedPackage', 'utf16le'),
  ]);
  const cases: [string, string | Buffer, string][] = [
    ['scan.pdf', pdfOf(['scan']), 'it has no text'],
    ['locked.pdf', pdfOf([row(60, 'Text')], { isEncrypted: true }), 'encrypted'],
    ['locked.xlsx', locked, 'encrypted'],
    [
      'key.docx',
      await docxOf(key.map((line) => `<w:p><w:r><w:t>${line}</w:t></w:r></w:p>`).join('')),
      'private key',
    ],
    [
      'key.ipynb',
      JSON.stringify({ cells: [{ cell_type: 'code', source: key.join('\n') }] }),
      'private key',
    ],
    ['old.doc', 'text', 'not supported'],
    ...['pdf', 'docx', 'pptx', 'xlsx', 'ipynb'].map((end): [string, string, string] => [
      `bad.${end}`,
      'text',
      'damaged',
    ]),
  ];
  for (const [id, content, why] of cases) {
    expect([id, await entryOf(id, content)]).toEqual([
      id,
      { documents: [], unread: expect.stringContaining(why) },
    ]);
  }
});

test('a parser that is out of time is stopped', async () => {
  const hurried = new Parsers(1);
  await expect(entryOf('slow.pdf', pdfOf([row(60, 'Text')]), hurried)).rejects.toThrow(
    'it takes over',
  );
  await hurried.close();
});

describe('what a file does not show', () => {
  const textOf = async (id: string, content: string | Buffer) =>
    (await outline(id, content)).map(([, , text]) => text).join('\n');

  test("Word's hidden text is left out, whether a run or its style hides it", async () => {
    const run = (text: string, marks = '') =>
      `<w:r><w:rPr>${marks}</w:rPr><w:t>${text}</w:t></w:r>`;
    const runs = [
      run('Shown.'),
      run('Direct.', '<w:vanish/><w:highlight w:val="yellow"/>'),
      run('Styled.', '<w:rStyle w:val="Aside"/>'),
      run('Again.', '<w:vanish w:val="0"/>'),
    ];
    const space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"';
    const file = await zipOf({
      'word/document.xml': `<w:document ${space}><w:body><w:p>${runs.join('')}</w:p></w:body></w:document>`,
      'word/styles.xml': `<w:styles ${space}><w:style w:type="character" w:styleId="Aside"><w:name w:val="Aside"/><w:rPr><w:vanish/></w:rPr></w:style></w:styles>`,
    });
    expect(await textOf('hidden.docx', file)).toBe('Shown.Again.');
  });

  test("Excel's hidden rows and columns are left out, but not filtered or folded ones", async () => {
    const file = await xlsxOf((workbook) => {
      const plain = workbook.addWorksheet('Plain');
      plain.addRows([['name', 'pay'], ['shown', 'in a column'], ['in a row'], ['folded']]);
      plain.getColumn(2).hidden = true;
      plain.getRow(3).hidden = true;
      Object.assign(plain.getRow(4), { hidden: true, outlineLevel: 1 });
      const filtered = workbook.addWorksheet('Filtered');
      filtered.addRows([['name'], ['filtered']]);
      filtered.autoFilter = 'A1:A2';
      filtered.getRow(2).hidden = true;
    });
    const text = await textOf('hidden.xlsx', file);
    expect(text.match(/shown|folded|filtered|in a \w+/g)).toEqual(['shown', 'folded', 'filtered']);
  });

  test('a hidden slide is left out, and the others keep their numbers', async () => {
    const slide = (text: string, more = '') =>
      `<p:sld ${more}><p:sp><a:p><a:t>${text}</a:t></a:p></p:sp></p:sld>`;
    const link = (id: string) => `<Relationship Id="${id}" Type="slide" Target="${id}.xml"/>`;
    const file = await zipOf({
      'ppt/presentation.xml':
        '<p:presentation><p:sldId r:id="a"/><p:sldId r:id="b"/></p:presentation>',
      'ppt/_rels/presentation.xml.rels': `<Relationships>${link('a')}${link('b')}</Relationships>`,
      'ppt/a.xml': slide('Spare', 'show="0"'),
      'ppt/b.xml': slide('Shown'),
    });
    expect(await outline('hidden.pptx', file)).toEqual([
      ['hidden.pptx#slide=2', undefined, 'Shown'],
    ]);
  });

  test.each(['notes.txt', 'page.html'])('a password in %s is masked', async (id) => {
    expect(await textOf(id, 'Log in with password=hunter2x')).toBe('Log in with password=********');
  });
});
