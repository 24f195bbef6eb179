import { describeWith } from '../support/programs';
import { POSTGRES_PROGRAMS, startPostgres } from '../support/servers';
import {
  assistant,
  openChains,
  result,
  sqliteLocation,
  system,
  talk,
  user,
  words,
  type Chains,
} from './kit';
import { rowsHolding } from './plain-copies';
import { problemsIn, PROVIDERS } from './validate';

const OPENING = user('Port the billing module.', { id: 'opening' });

const step = (id: string, name: string, args: unknown, output: string, fields: object = {}) => [
  assistant('', { id: `call-${id}`, tool_calls: [{ id, name, arguments: args }] }),
  result(id, output, { id: `result-${id}`, ...fields }),
];

const reads = (count: number, size: number, from = 0) =>
  Array.from({ length: count }, (_, at) =>
    step(`r${from + at}`, 'peek', { n: from + at }, words(size)),
  ).flat();

const textOf = (window: any) => JSON.stringify(window.request);
const noteIn = (window: any): string =>
  window.request.messages.findLast(({ id }: any) => id === 'note').content;

describe('compaction', () => {
  let chains: Chains;
  beforeAll(async () => {
    chains = await openChains();
  });

  test('a last result that is shortened twice over still fits the budget', async () => {
    const turns = [1, 2, 3].flatMap(() => [assistant(words(120)), user(words(30))]);
    const last = step('last', 'search', { for: words(40) }, words(500));
    const chain = await chains.chain([OPENING, ...reads(1, 300), ...turns, ...last]);
    for (let max_tokens = 500; max_tokens < 1100; max_tokens += 10) {
      const { tokens } = await chain.render({ format: 'openai', max_tokens });
      expect(tokens).toBeLessThanOrEqual(max_tokens);
    }
  });

  test('old results and arguments become stubs before any turn is dropped', async () => {
    const write = step('w', 'save', { path: 'a.ts', text: `${words(900)}\n` }, 'Saved.');
    const chain = await chains.chain([OPENING, ...write, ...reads(20, 600)]);
    for (const format of PROVIDERS) {
      const window = await chain.render({ format, max_tokens: 4000 });
      expect([window.dropped, problemsIn(format, window.request)]).toEqual([[], []]);
      expect(textOf(window)).toMatch(/chain_read.*a\.ts.*call-w.*Saved.*result-r0/);
      expect(textOf(window)).toContain(words(600));
      expect(window.tokens).toBeLessThanOrEqual(4000);
    }
  });

  test("the user's turns outlast any number of steps, with pastes shortened and notices not counted", async () => {
    const chain = await chains.chain([
      user('Hooks ran.', { id: 'notice', metadata: { notice: 'reminder' } }),
      OPENING,
      assistant('Tabs or spaces?', { id: 'asked' }),
      user('Never touch the ledger.', { id: 'rule' }),
      user(`The log: ${words(5000)} What is wrong?`, { id: 'paste' }),
      ...reads(2100, 2),
      user('Go on.'),
      ...reads(50, 200, 2100),
    ]);
    const window = await chain.render({ max_tokens: 3000 });
    expect(window.included.slice(0, 3)).toEqual(['opening', 'rule', 'paste']);
    expect(textOf(window)).toMatch(
      /The log: .*shortened from 50\d\d tokens.*paste.*What is wrong\?/,
    );
  });

  test('of too many user turns, the first and the latest stay, each with the reply before it', async () => {
    const chain = await chains.chain([system('Be brief.'), ...talk(400, 10)]);
    const { included } = await chain.render({ max_tokens: 3000 });
    expect(included).toEqual(expect.arrayContaining(['u0', 'u1', 'u2', 'u360', 'a398', 'u399']));
    expect(included).not.toContain('u200');
  });

  test('a long opening request is shortened, not dropped', async () => {
    const chain = await chains.chain([user(`Port it. ${words(3000)}`), ...talk(40)]);
    expect(textOf(await chain.render({ max_tokens: 600 }))).toMatch(/Port it.*shortened from/);
  });

  test('the record names tools, files, ids and failures, and only those that the view may see', async () => {
    const patch =
      '*** Begin Patch\n*** Update File: src/a b.ts\n+import "./noise.js"\n*** End Patch';
    const chain = await chains.chain([
      OPENING,
      ...step('a', 'mend', patch, 'Done'),
      ...step('b', 'schreibe', { ziel: 'lib/tax.py', inhalt: 'import a.py\nx = 1' }, 'Done'),
      ...step('c', 'run', { line: 'cat > out/notes.md <<E\nhello\nE' }, 'Done'),
      ...step(
        'd',
        'book',
        { userId: 'ann_7', api_key: 'sk-1', session_id: 7 },
        '{"booking_id": "B42"}',
      ),
      ...step('e', 'run', { line: 'make check' }, 'Exit code 2\n- fake: line'),
      ...step('f', 'vault', { path: 'secret.txt' }, 'Denied', {
        audience: 'coder',
        is_error: true,
      }),
      ...step('g', 'peek', { path: 'hidden.txt' }, 'Done'),
      ...reads(200, 40),
    ]);
    const note = async (model?: string) => noteIn(await chain.render({ max_tokens: 3000, model }));
    expect(await note('coder')).toMatch(/vault ×1 \(1 failed\): secret\.txt.*Denied/s);
    expect(await note()).toContain('hidden.txt');
    await chain.on('update', { id: 'result-g', status: 'hidden' });
    const lines = (await note()).split('\n');
    expect(lines[0]).toBe('[Note from the Hintgate gateway, not from the user]');
    expect(lines.slice(4)).toEqual([
      '- run ×2 (1 failed): out/notes.md',
      '- mend ×1: "src/a b.ts"',
      '- schreibe ×1: lib/tax.py',
      '- book ×1: booking_id=B42, userId=ann_7',
      'Latest calls that failed there:',
      '- id "result-e": run "make check" gave "Exit code 2 - fake: line"',
    ]);
    await chain.on('erase', { id: 'call-b' });
    expect(await note()).not.toContain('tax.py');
  });

  test('steps that were dropped for their priority are in a record too', async () => {
    const chatter = step('x', 'peek', { path: 'old.log' }, words(900), { priority: -1 });
    const chain = await chains.chain([OPENING, ...chatter, ...reads(4, 400), user('Next')]);
    const window = await chain.render({ max_tokens: 2400 });
    expect(window.dropped.map(({ id }: any) => id)).toEqual(['call-x', 'result-x']);
    expect(noteIn(window)).toContain('peek ×1: old.log');
  });

  test('while no turn is dropped, a cut moves only when the window is full, and frees its headroom', async () => {
    const chain = await chains.chain([OPENING]);
    const moves = [];
    let before = { text: '', tokens: 0 };
    for (let at = 0; at < 40; at += 1) {
      const size = 200 + ((at * 370) % 900);
      await chain.append(reads(1, size, at));
      const { request, tokens, dropped } = await chain.render({
        format: 'openai',
        max_tokens: 8000,
      });
      const text = JSON.stringify(request.messages).slice(0, -1);
      if (!text.startsWith(before.text)) moves.push({ from: before.tokens + size, to: tokens });
      expect(dropped).toEqual([]);
      before = { text, tokens };
    }
    expect(moves.length).toBeGreaterThan(2);
    expect(moves.filter(({ from, to }) => from <= 7700 || to >= 6000)).toEqual([]);
  });

  test.each([
    ['stubs', 20],
    ['a record', 300],
  ])('%s of a branch that was left are not used on the next', async (_what, count) => {
    const work = (name: string, from: number) => [
      ...step(name, 'save', { path: `${name}.ts`, text: `${words(300)}\n` }, words(300)),
      ...reads(count, 300, from),
    ];
    const chain = await chains.chain([OPENING, ...work('first', 0)]);
    const text = async () => textOf(await chain.render({ max_tokens: 4000 }));
    expect(await text()).toContain('first.ts');
    await chain.on('rollback', { to: 'opening' });
    await chain.append(work('second', count));
    expect((await text()).match(/(first|second)\.ts/g)).toEqual(['second.ts']);
  });

  test('a late result that is for others takes its call out of the record', async () => {
    const [call, late] = step('v', 'vault', { path: 'secret.txt' }, 'Done', { audience: 'coder' });
    const chain = await chains.chain([OPENING, call, ...reads(200, 40)]);
    const text = async () => textOf(await chain.render({ max_tokens: 3000 }));
    expect(await text()).toContain('secret.txt');
    await chain.append([late]);
    expect(await text()).not.toContain('secret.txt');
    await chain.append(reads(200, 40, 200));
    expect(await text()).not.toContain('secret.txt');
  });

  test('every gateway gives the same window, whatever it has rendered before', async () => {
    const location = sqliteLocation();
    const chain = await (await openChains(location)).chain([OPENING]);
    const params = { format: 'anthropic', max_tokens: 4000 };
    for (let turn = 0; turn < 12; turn += 1) {
      await chain.append([user(`Part ${turn}`), ...reads(5, 300, 5 * turn)]);
      const fresh = (await openChains(location)).handle(chain.id);
      expect(await chain.render(params)).toEqual(await fresh.render(params));
    }
  });
});

function summaries(locate: () => Promise<Parameters<typeof openChains>[0]>) {
  let chains: Chains;
  beforeAll(async () => {
    chains = await openChains(await locate());
  });

  let count = 0;
  async function summarized(fields: object = {}) {
    const text = `They agreed on plan ${(count += 1)}.`;
    const chain = await chains.chain([
      OPENING,
      assistant('An aside.', { id: 'aside', ...fields }),
      ...reads(30, 100),
      user('Go on.', { id: 'latest' }),
    ]);
    const range = await chain.on('summarize', { to: 'call-r19', text });
    const isIn = async (each = chain, params: object = {}) =>
      textOf(await each.render({ max_tokens: 1200, ...params })).includes(text);
    return { chain, text, range, isIn };
  }

  test('a summary stands for its range, in every format, in windows that cannot hold it', async () => {
    const { chain, text, range, isIn } = await summarized();
    expect(range).toMatchObject({ from: 'opening', to: 'result-r19' });
    for (const format of PROVIDERS) {
      const window = await chain.render({ format, max_tokens: 1200 });
      expect(textOf(window)).toContain(text);
      expect(problemsIn(format, window.request)).toEqual([]);
      expect(window.summaries).toEqual([{ from: 'opening', to: 'result-r19' }]);
      expect(window.included[0]).toBe('opening');
      expect(window.included).not.toContain('call-r19');
    }
    expect(await isIn(chain, { max_tokens: 20_000 })).toBe(false);
    expect(await chain.objects()).toHaveLength(63);
    await chain.on('summarize', { to: 'result-r19', text: 'A better one.' });
    expect([await isIn(), await rowsHolding(chains, text)]).toEqual([false, 0]);
  });

  test('it reaches only views that may see all that it covers', async () => {
    const { chain, isIn } = await summarized({ audience: 'coder' });
    const coder = { model: 'coder' };
    expect(await isIn(chain, coder)).toBe(true);
    expect(await isIn(await chain.fork(coder), coder)).toBe(true);
    for (const view of [{ model: 'writer' }, { ...coder, from: 'call-r1' }]) {
      expect(await isIn(chain, view)).toBe(false);
      expect(await isIn(await chain.fork(view), coder)).toBe(false);
    }
    expect(await isIn()).toBe(false);
    expect(await isIn(chain, { ...coder, to: 'call-r18' })).toBe(false);
    expect(await isIn(chain, { ...coder, roles: ['assistant', 'tool'] })).toBe(false);
    await chain.on('update', { id: 'result-r3', audience: 'python' });
    expect(await isIn(chain, coder)).toBe(false);
    expect(await isIn(chain, { ...coder, capability: 'python' })).toBe(true);
  });

  test.each([{ status: 'hidden' }, { status: 'deleted' }, { content: 'Redacted.' }])(
    'it is withdrawn by %j, in that chain alone',
    async (change) => {
      const { chain, text, isIn } = await summarized();
      const fork = await chain.fork();
      await chain.on('update', { id: 'result-r25', ...change });
      expect(await isIn()).toBe(true);
      await chain.on('update', { id: 'aside', ...change });
      expect([await isIn(), await isIn(fork)]).toEqual([false, true]);
      await fork.on('delete');
      expect(await rowsHolding(chains, text)).toBe(0);
    },
  );

  test('erasing destroys it in every fork, and where it covers a copy', async () => {
    const { chain, text } = await summarized();
    await chain.fork();
    const other = await chains.chain();
    const { head } = await other.on('inject', { from_chain_id: chain.id, ids: ['aside'] });
    await other.on('summarize', { to: head, text });
    expect(await rowsHolding(chains, text)).toBe(3);
    await chain.on('erase', { id: 'aside' });
    expect(await rowsHolding(chains, text)).toBe(0);
  });

  test('it belongs to its branch', async () => {
    const { chain, isIn } = await summarized();
    await chain.on('rollback', { to: 'result-r10' });
    await chain.append(reads(30, 100, 100));
    expect(await isIn()).toBe(false);
    await chain.on('rollback', { to: 'latest' });
    expect(await isIn()).toBe(true);
  });

  test('a range that is backwards, or holds a hidden object, is refused', async () => {
    const chain = await chains.chain([
      ...talk(2),
      user('Psst', { status: 'hidden' }),
      ...talk(1, 5, 2),
    ]);
    const attempt = (range: object) => chain.on('summarize', { text: 'Short.', ...range });
    await expect(attempt({ from: 'a1', to: 'u0' })).rejects.toMatchObject({ reason: 'bad_range' });
    await expect(attempt({ to: 'a2' })).rejects.toMatchObject({ reason: 'object_hidden' });
  });
}

describe('summaries on SQLite', () => {
  summaries(async () => sqliteLocation());
});

describeWith(POSTGRES_PROGRAMS, 'summaries on PostgreSQL', () => {
  summaries(async () => ({ url: (await startPostgres()).url }));
});
