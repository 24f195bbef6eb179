import { assistant, calling, result, system, talk, user, words } from '../chains/kit';
import { ANSWER, mockProvider } from '../llm/mock-provider';
import { startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually } from '../support/scratch';
import { POSTGRES_PROGRAMS, REDIS_PROGRAMS, startPostgres } from '../support/servers';
import { useTab } from './browser';

const KEYS = {
  admin: { admin: true, providers: ['*'] },
  member: {},
  project: { scopes: ['project_*'], readonly: true },
  limited: { rate_limit: '30/min' },
  newcomer: { tenant: 'other' },
};
const keyOf = (name: string) => `chains-test-key-of-${name}`;
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const PROGRAMS = ['chromium', ...POSTGRES_PROGRAMS, ...REDIS_PROGRAMS];

// The page talks to one gateway, and every other call goes to the second.
describeWith(PROGRAMS, 'Chains in the console, on PostgreSQL with two gateways', () => {
  const tab = useTab();
  let product: Product;

  beforeAll(async () => {
    const [postgres, { providers }] = await Promise.all([startPostgres(), mockProvider()]);
    const keys = Object.entries(KEYS).map(([name, grants]) => ({
      name,
      key: keyOf(name),
      ...grants,
    }));
    const config = { store: (await postgres.createDatabase()).url, keys, providers };
    product = await startProduct({ mode: 'team', workers: 0, key: keyOf('admin'), config });
  });

  const open = (place: string, name = 'admin') => tab.open(product.url, place, keyOf(name));
  const address = () => new URL(tab.page.url()).hash;
  const message = (id: string) => tab.page.locator(`article[data-id="${id}"]`);
  const button = (id: string, name: string) =>
    message(id).getByRole('button', { name, exact: true });
  const link = (name: string | RegExp) => tab.page.locator('a', { hasText: name });

  /** Makes a chain, and returns a caller of its methods. */
  async function chainOf(scope_id: string, chain_id: string, messages: unknown[]) {
    const on = (method: string, params = {}) =>
      product.gateways[1]!.call(`chain.${method}`, { scope_id, chain_id, ...params });
    await on('append', { create: true, messages, model: 'writer' });
    return on;
  }

  test('a key lands on a scope that it has, and sees no other', async () => {
    await open('chains', 'newcomer');
    await tab.expectText('Conversation', 'No chains yet');
    await chainOf('private', 'diary', [user('Mine')]);
    await chainOf('project_maps', 'route', [user('Find a route', { id: 'ask' })]);
    await open('chains', 'project');
    await tab.expectText('route', /but not change them[^]*Find a route/);
    expect(address()).toBe('#chains/project_maps/route');
    expect(await tab.page.locator('option').allInnerTexts()).toEqual([
      'project_maps (1 chain)',
      'Another scope…',
    ]);
    expect(await button('ask', 'Fork here').getAttribute('title')).toContain('not change');
    await open('chains/private/diary', 'project');
    await tab.expectText('diary', 'may not use the scope');
  });

  test('a search leads to the object, and a reload and Back keep scope, chain and branch', async () => {
    const name = 'trip/1 ?#%';
    const on = await chainOf('a b', name, [
      ...talk(2),
      user('Via Zürich', { id: 'via' }),
      ...talk(150, 3, 2),
    ]);
    await on('resample', { id: 'a151', message: assistant('Second thoughts') });
    await chainOf('a b', 'newer', [user('Something else')]);
    await open('chains/a%20b');
    await tab.expectText('Chains', /newer\s+Something else\s+\d+ \w+,? \d\d:\d\d · 1 object/);
    await tab.card('newer').waitFor();
    await tab.page.getByLabel('Search').fill('ZÜRICH');
    await link('Via Zürich').click();
    expect(await message('via').locator('mark').innerText()).toBe('Zürich');
    expect(await tab.card('Chains').locator('a').count()).toBe(1);
    await tab.page.getByText('1 earlier branch').click();
    await link(/The original.*Ends: answer 151/).waitFor();
    await on('update', { id: 'a151', action: 'hide' });
    await link(/The original.*Ends: a hidden step/).click();
    await tab.page.reload();
    await tab.expectText(name, /branch 0, which the chain has left[^]*answer 151/);
    await tab.page.goBack();
    await tab.expectText(name, 'Via Zürich');
    const audit = await product.call('audit.list', { method: 'chain.search' });
    expect(audit.entries).not.toEqual([]);
    expect(JSON.stringify(audit)).not.toMatch(/zürich/i);
  });

  test('the page follows appends, erasures, rollbacks and deletion', async () => {
    const on = await chainOf('live', 'talk', [user('A walrus', { id: 'secret' }), ...talk(1)]);
    const lacks = (text: string) =>
      eventually(async () =>
        expect(await tab.page.locator('main').innerText()).not.toContain(text),
      );
    await open('chains/live/talk');
    await tab.expectText('Chains', 'A walrus');
    await on('append', { messages: [user('Just now')] });
    await on('erase', { id: 'secret' });
    await tab.expectText('talk', /4 objects[^]*content was deleted[^]*Just now/);
    await lacks('walrus');
    await on('rollback', { to: 'u0' });
    await lacks('Just now');
    await on('delete');
    await tab.expectText('talk', 'This chain is not here');
    await lacks('question 0');
  });

  test('a conversation shows reasoning, calls, failures and summaries, all as text', async () => {
    const on = await chainOf('read', 'work', [
      user(MARKUP, { id: 'ask' }),
      assistant('', {
        reasoning: 'Two look-ups will do',
        tool_calls: [
          { id: 'x', name: 'read_file', arguments: { path: 'a.txt' } },
          { id: 'y', name: 'run', arguments: '{"command": "make"}' },
        ],
      }),
      result('y', 'No rule', { id: 'second', is_error: true }),
      result('x', `${'line\n'.repeat(100)}the last line`, { id: 'first' }),
    ]);
    await on('summarize', { to: 'first', text: 'The build is broken' });
    await open('chains/read/work');
    await tab.expectText(
      'work',
      /<b>bold<\/b>[^]*Two look-ups[^]*run\s+command: make[^]*The build is broken/,
    );
    expect(await message('second').innerText()).toMatch(/result of run \(call 2\)\s+failed/);
    await message('first').getByRole('button', { name: 'more characters' }).click();
    await tab.expectText('work', 'the last line');
    expect(await message('first').innerText()).not.toContain('failed');
    expect(await tab.page.locator('main img, main b').count()).toBe(0);
    await button('second', 'Hide').click();
    await tab.expectText('work', 'destroys the summary');
    await button('second', 'Hide it anyway').click();
    await tab.expectText('work', /part of its step is hidden/);
    expect(await tab.card('work').innerText()).not.toContain('The build is broken');
  });

  test('a long chain keeps the place as earlier objects load and new ones come', async () => {
    const on = await chainOf('long', 'talk', talk(1000, 2));
    await open('chains/long/talk');
    const earlier = tab.page.getByText('Load earlier objects (1,800 more)');
    await earlier.scrollIntoViewIfNeeded();
    const top = async () => Math.round((await message('u900').boundingBox())!.y);
    const before = await top();
    await earlier.click();
    await message('u850').waitFor();
    expect(Math.abs((await top()) - before)).toBeLessThan(2);
    await on('append', { messages: [user('News', { id: 'news' })] });
    await tab.expectText('talk', '1,701 to 1,900 of 2,001');
    expect(Math.abs((await top()) - before)).toBeLessThan(2);
    await tab.page.getByText('Go to the end').click();
    await message('news').waitFor();
    expect(await tab.page.locator('article').count()).toBe(200);
  });

  test('hiding and locking do not undo each other, and a double click acts once', async () => {
    const on = await chainOf('edit', 'talk', [
      user('Rule', { id: 'rule', status: 'readonly' }),
      ...talk(1),
    ]);
    const status = async () => (await on('get')).objects[0].status;
    await open('chains/edit/talk');
    await button('rule', 'Hide').dblclick();
    await button('rule', 'Restore').waitFor();
    await button('rule', 'Lock').press('Enter');
    await tab.expectText('talk', 'Restore it first');
    expect(await status()).toBe('hidden');
    await button('rule', 'Restore').click();
    await button('rule', 'Hide').waitFor();
    expect(await status()).toBe('readonly');

    await open('chains/edit/talk', 'member');
    await button('rule', 'Lock').click();
    await button('rule', 'Unlock').press('Enter');
    await tab.expectText('talk', 'Only an admin may unlock');
    await button('u0', 'Fork here').dblclick();
    await button('u0', 'Make the fork').dblclick();
    await tab.expectText('talk-fork', /2 objects[^]*fork of talk/);
    expect((await on('tree')).branches).toHaveLength(2);
  });

  test("a model's view has the provider's request and each object's fate, or only an error", async () => {
    const steps = Array.from({ length: 40 }, (_, at) => [
      calling([`c${at}`]),
      result(`c${at}`, words(400)),
    ]);
    await chainOf('views', 'task', [
      system('Be brief'),
      user('Go'),
      user('For the planner', { audience: 'planner' }),
      ...steps.flat(),
      calling(['unanswered']),
    ]);
    await open('chains/views/task');
    await link('What models get').click();
    await tab.expectText('First model', /For the planner\s+sent/);
    const second = tab.card('Second model');
    await second.getByLabel('Tokens').fill('2.5k');
    await tab.page.reload();
    await tab.expectText(
      'Second model',
      /For the planner\s+for other models[^]*no room[^]*cleared to a stub[^]*A call has no result/,
    );
    await second.getByText('The record of dropped work').click();
    await tab.expectText('Second model', 'look_up ×');
    await second.getByRole('button', { name: 'Request' }).click();
    await tab.expectText('Second model', /"system": "Be brief"[^]*"tool_use"/);
    await second.getByLabel('Format').selectOption('gemini');
    await tab.expectText('Second model', 'functionCall');
    await second.getByLabel('Tokens').fill('3');
    await second.getByRole('alert').waitFor();
    expect(await second.innerText()).not.toContain('functionCall');
  });

  test('the tree folds resamples, and gives each fork its parent and its own count', async () => {
    const on = await chainOf('tree', 'root', talk(3));
    for (let id = 'a2', left = 25; left > 0; left -= 1)
      id = (await on('resample', { id, message: assistant(`Try ${left}`) })).head;
    await on('update', { id: 'a2', action: 'hide' });
    await on('fork', { new_chain_id: 'users', roles: ['user'] });
    await on('fork', { chain_id: 'users', new_chain_id: 'early', at: 'u1' });
    await open('chains/tree/users');
    await tab.expectText('users', /3 objects[^]*1 to 3 of 3/);
    await tab.expectText('Chains', /users\s.*\s.*3 objects/);
    const rows = await tab.card('Branches').locator('li').all();
    const read = rows.map(async (row) => [
      await row.getAttribute('aria-level'),
      (await row.innerText()).replace(/\s+/g, ' '),
    ]);
    expect(await Promise.all(read)).toEqual([
      ['1', 'root 6 objects Its branches added 3 active, 1 hidden, 27 sampled 25 earlier branches'],
      ['2', 'users 3 objects · filtered fork of root'],
      ['3', 'early 2 objects · filtered fork of users'],
    ]);
  });

  test('a chain that the model door made says so, and fits a phone', async () => {
    const reply = await fetch(`${product.gateways[1]!.url}/llm/gpt/chat/completions`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${keyOf('admin')}`,
        'content-type': 'application/json',
        'x-scope-id': 'door',
      },
      body: JSON.stringify({ model: 'gpt-5', messages: [user(`Weather? ${'x'.repeat(300)}`)] }),
    });
    await reply.text();
    const name = reply.headers.get('x-chain-id')!;
    const width = () => tab.page.evaluate(() => document.documentElement.scrollWidth);
    await tab.page.setViewportSize({ width: 360, height: 740 });
    await open('chains/door');
    await tab.expectText('Chains', /Weather\?[^]*model door/);
    await tab.expectText(name, new RegExp(`through the model door[^]*${ANSWER}`));
    expect(await width()).toBe(360);
    await link('What models get').click();
    await tab.expectText('First model', '2 sent');
    expect(await width()).toBe(360);
  });

  // Last, since the page keeps this clock.
  test('a page asks less often while nothing happens, and with a key that has few calls', async () => {
    await chainOf('still', 'talk', talk(1));
    await tab.page.clock.install();
    /** Whether the page asks for the chain's version in the next 2.5 seconds, each time. */
    async function asksIn(turns: number) {
      const asked: boolean[] = [];
      for (let turn = 0; turn < turns; turn += 1) {
        await tab.page.evaluate(() => delete document.body.dataset.asked);
        await tab.page.clock.fastForward(2500);
        asked.push(await tab.page.evaluate(() => 'asked' in document.body.dataset));
      }
      return asked;
    }
    async function openStill(name: string) {
      await open('chains/still/talk', name);
      await tab.expectText('talk', 'question 0');
      await tab.page.evaluate(() => {
        const send = fetch;
        window.fetch = (url, options) => {
          if ((options!.body as string).includes('chain.version')) document.body.dataset.asked = '';
          return send(url, options);
        };
      });
    }
    await openStill('admin');
    await tab.page.clock.setSystemTime(Date.now() + 3_600_000);
    expect(await asksIn(3)).not.toContain(true);
    await tab.page.mouse.move(5, 5);
    await eventually(async () => expect(await asksIn(1)).toEqual([true]));
    await openStill('limited');
    expect(await asksIn(2)).not.toContain(true);
    await eventually(async () => expect(await asksIn(1)).toEqual([true]));
  });
});
