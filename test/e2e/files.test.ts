import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pdfOf } from '../support/office-files';
import { runCommand } from '../support/process';
import { describeProduct, MODE, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const keys = [
  { name: 'all', key: 'all-0123456789abcdef' },
  { name: 'narrow', key: 'narrow-0123456789abcdef', sources: ['handbook'], documents: 'none' },
];

describeProduct('a folder of documents', () => {
  const folder = scratchFolder();
  const write = (path, text) => writeFileSync(join(folder, path), text);
  const sources = {
    handbook: { type: 'files', path: 'handbook' },
    board: { type: 'files', path: 'board' },
  };
  let product: Product;
  beforeAll(async () => {
    for (const name of Object.keys(sources)) mkdirSync(join(folder, name));
    write(
      'handbook/leave.md',
      '# Leave\n\nAsk first.\n\n## Holidays\n\nEveryone has thirty days.\n',
    );
    write('board/minutes.txt', 'Holidays may be cut.');
    product = await startProduct({ folder, config: { sources, keys }, key: keys[0]!.key });
  });
  const ask = (question, more = {}, caller?) =>
    product.call('mcp.context', { context_hint: 'search', question, ...more }, caller);
  const ids = async (...args: Parameters<typeof ask>) =>
    (await ask(...args)).context.search.map(({ id }) => id);

  test('the first search finds a section, with its path and line', async () => {
    expect((await ask('thirty days')).context.search).toEqual([
      {
        id: 'leave.md:5',
        title: 'Leave > Holidays',
        text: 'Everyone has thirty days.',
        type: 'handbook',
        metadata: { path: 'leave.md', line: 5 },
        score: 1,
        context_source: 'handbook',
      },
    ]);
    expect((await ask('thirty days', { format: 'text' })).text).toBe(
      '## search (handbook)\n- leave.md:5 "Leave > Holidays"\n> Everyone has thirty days.',
    );
  });

  test('a key searches only what it was granted', async () => {
    await product.call('documents.put', {
      documents: [{ id: 'stored', text: 'Holidays in spring' }],
    });
    expect((await ids('holidays')).sort()).toEqual(['leave.md:5', 'minutes.txt:1', 'stored']);
    expect(await ids('holidays', {}, { key: keys[1]!.key })).toEqual(['leave.md:5']);
  });

  test('new, changed and deleted files are followed', async () => {
    write('handbook/parking.ts', 'const gateCode = 1;');
    await eventually(async () => expect(await ids('gate code')).toEqual(['parking.ts:1']));
    write('handbook/parking.ts', '\nconst gateCode = 2;');
    await eventually(async () => expect(await ids('gate code')).toEqual(['parking.ts:2']));
    rmSync(join(folder, 'handbook/parking.ts'));
    await eventually(async () => expect(await ids('gate code')).toEqual([]));
  });

  test('a folder that is gone is reported, the rest is searched, and it recovers', async () => {
    renameSync(join(folder, 'board'), join(folder, 'away'));
    const first = (more = {}) =>
      product.first.call('mcp.context', {
        context_hint: 'search',
        question: 'cut thirty',
        ...more,
      });
    await eventually(async () => {
      expect(await first()).toMatchObject({
        context: { search: [{ id: 'leave.md:5' }] },
        hints: { search: { message: expect.stringContaining('"board"') } },
      });
    });
    expect((await first({ allow_stale: true })).context.search).toHaveLength(2);
    renameSync(join(folder, 'away'), join(folder, 'board'));
    await eventually(async () => expect((await first()).hints.search.status).toBe('ok'));
  });

  test('a PDF is found by its page, and a scan is counted, named, and not parsed again', async () => {
    write('handbook/canteen.pdf', pdfOf([[[50, 60, 'Welcome']], [[50, 60, 'Lunch is at noon.']]]));
    write('handbook/scan.pdf', pdfOf(['scan']));
    const params = { context_hint: 'search', question: 'lunch', format: 'text' };
    const answers = (gateway) =>
      eventually(async () => {
        const { text } = await gateway.call('mcp.context', params);
        expect(text).toContain('canteen.pdf#page=2\n> Lunch is at noon.');
        expect(text).toContain('In "handbook", 1 file could not be read');
      });
    await answers(product.first);
    const { stdout } = await runCommand(['doctor', ...product.args]);
    expect(stdout).toMatch(/handbook: 2 documents to search\s+Not read: scan.pdf: it has no text/);

    const restarted = await product.startGateway();
    await answers(restarted);
    await restarted.stop();
    const readings = (gateways) =>
      gateways.flatMap(({ logs }) => logs).filter(({ file }) => file === 'scan.pdf');
    expect(readings(product.gateways)).not.toEqual([]);
    expect(readings([restarted])).toEqual([]);
  });

  if (MODE === 'embedded') {
    test('ask answers from a folder that it has never seen', async () => {
      const { code, stdout } = await runCommand([
        'ask',
        'How many days of holiday?',
        join(folder, 'handbook'),
      ]);
      expect(stdout).toContain('> Everyone has thirty days.');
      expect(code).toBe(0);
    });
  }
});
