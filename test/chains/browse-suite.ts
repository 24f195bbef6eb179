import { LOCAL_CALLER } from '@hintgate/protocol';
import { assistant, calling, MEMBER, result, system, talk, user, words, type Chains } from './kit';

/** What the console needs of chains, on either store. */
export function browseSuite(connections: () => [Chains, Chains]) {
  const call = (...args: Parameters<Chains['call']>) => connections()[0].call(...args);
  const chainOf = (messages: unknown) => connections()[0].chain(messages);

  test('scopes are listed for their tenant, and only where one grant may read chains', async () => {
    const owner = { ...LOCAL_CALLER, tenant: 'listing' };
    for (const scope_id of ['project_b', 'project_a', 'private', 'odd\0"'])
      await call('create', { scope_id, chain_id: 'talk' }, owner);
    await call('fork', { scope_id: 'project_a', chain_id: 'talk' }, owner);
    const grants = [
      { ...owner, scopes: ['project_*'] },
      { ...owner, chains: 'none' as const },
    ];
    const first = await call('scopes', { limit: 1 }, { ...owner, grants });
    expect(first.scopes).toEqual([{ scope_id: 'project_a', chains: 2 }]);
    expect(await call('scopes', { cursor: first.cursor }, { ...owner, grants })).toEqual({
      scopes: [{ scope_id: 'project_b', chains: 1 }],
    });
    await call('delete', { scope_id: 'private', chain_id: 'talk' }, owner);
    expect((await call('scopes', {}, owner)).scopes).toHaveLength(3);
    expect((await call('scopes', {}, { ...owner, tenant: 'rival' })).scopes).toEqual([]);
  });

  test('a search finds names and text as each chain reads them, and nothing erased', async () => {
    const scope_id = 'searched';
    const chain = { scope_id, chain_id: 'trip' };
    const messages = [
      system('Never speak of an ibex'),
      user('Rules of the tool', { metadata: { notice: 'instructions' } }),
      user('Plan   a trip\nto ZÜRICH (100%)', { id: 'ask' }),
      assistant('An ibex lives there', { id: 'aside', audience: 'planner' }),
    ];
    await call('append', { ...chain, create: true, messages });
    await call('fork', { ...chain, new_chain_id: 'coded', model: 'coder' });
    const found = async (text: string) =>
      (await call('search', { scope_id, text })).chains
        .map(({ chain_id, match }: any) => [chain_id, match?.id])
        .sort();
    expect((await call('search', { scope_id, text: 'CODED' })).chains).toMatchObject([
      { count: 3, length: 4, preview: 'Plan a trip to ZÜRICH (100%)' },
    ]);
    expect(await found('(100%) zu\u0308rich')).toEqual([
      ['coded', 'ask'],
      ['trip', 'ask'],
    ]);
    expect(await found('ibex')).toEqual([['trip', 'aside']]);
    await call('erase', { ...chain, id: 'ask' });
    expect(await found('zürich')).toEqual([]);
    expect(JSON.stringify(await call('search', { scope_id }))).not.toContain('ZÜRICH');
  });

  test('a search leads to a hidden step, and neither it nor an explanation quotes any of it', async () => {
    const chain = { scope_id: 'hiding', chain_id: 'talk' };
    await call('create', { ...chain, metadata: { cwd: 'C:\\work' } });
    const messages = [
      user('A quokka', { id: 'ask', status: 'hidden' }),
      calling(['c'], { status: 'hidden' }),
      result('c', 'A numbat', { id: 'answer' }),
      user('Go on'),
    ];
    await call('append', { ...chain, messages });
    const found = async (text: string) =>
      (await call('search', { scope_id: 'hiding', text })).chains.map(({ preview, match }: any) => [
        preview,
        match,
      ]);
    expect(await found('quokka')).toEqual([['Go on', { id: 'ask' }]]);
    expect(await found('numbat')).toEqual([['Go on', { id: 'answer' }]]);
    expect(await found('c:\\work')).toEqual([['Go on', undefined]]);
    const window = await call('render', { ...chain, explain: true });
    expect(window.explanation.objects).toHaveLength(4);
    expect(JSON.stringify(window)).not.toMatch(/quokka|numbat/);
  });

  test('a stretch that is too large to return whole keeps the object that was asked for', async () => {
    const image = { type: 'image', media_type: 'image/png', data: 'A'.repeat(7_000_000) };
    const chain = await chainOf([user('Look', { id: 'first' })]);
    for (const id of 'abcde') await chain.append([{ id, role: 'user', content: [image] }]);
    await chain.append([user('Well?', { id: 'last' })]);
    const read = async (params: object) => {
      const { start, objects } = await chain.on('inspect', params);
      return [start, ...objects.map(({ id }: any) => id)];
    };
    expect(await read({})).toEqual([2, 'b', 'c', 'd', 'e', 'last']);
    expect(await read({ around: 'e' })).toEqual([5, 'e', 'last']);
    expect(await read({ start: 0 })).toEqual([0, 'first', 'a', 'b', 'c', 'd']);
  });

  test('previews count toward the work of a search', async () => {
    const chain = { scope_id: 'bulky', chain_id: 'first' };
    await call('append', { ...chain, create: true, messages: [user('word '.repeat(200_000))] });
    for (let at = 0; at < 35; at += 1) await call('fork', chain);
    const { chains, cursor } = await call('search', { scope_id: 'bulky', limit: 100 });
    const rest = await call('search', { scope_id: 'bulky', limit: 100, cursor });
    expect([chains.length, rest.chains.length]).toEqual([34, 2]);
  });

  test('a search that runs out of work goes on from its cursor, within a chain too', async () => {
    const scope_id = 'haystack';
    const hay = Array.from({ length: 5 }, () => user('hay'));
    const chain = { scope_id, chain_id: 'stack' };
    await call('append', {
      ...chain,
      create: true,
      messages: [...Array(140).fill(hay).flat(), user('needle')],
    });
    await Promise.all(Array.from({ length: 30 }, () => call('fork', chain)));
    const pages = [];
    let cursor: string | undefined;
    do {
      const page = await call('search', { scope_id, text: 'needle', limit: 100, cursor });
      pages.push(page.chains.map(({ chain_id }: any) => chain_id));
      ({ cursor } = page);
    } while (cursor);
    expect([pages.length, pages.flat().length, new Set(pages.flat()).size]).toEqual([2, 31, 31]);
  });

  test('restoring and unlocking bring back the earlier status, and neither undoes the other', async () => {
    const chain = await chainOf([user('Hi', { id: 'a', status: 'readonly' })]);
    const after = (change: object, caller = LOCAL_CALLER) =>
      chain.on('update', { id: 'a', ...change }, caller).then(
        ({ status }) => status,
        ({ reason }) => reason,
      );
    expect([
      await after({ action: 'hide' }),
      await after({ action: 'lock' }),
      await after({ action: 'unlock' }),
      await after({ status: 'active' }, MEMBER),
      await after({ action: 'restore' }, MEMBER),
      await after({ action: 'lock' }, MEMBER),
      await after({ action: 'hide' }),
      await after({ status: 'hidden' }),
      await after({ action: 'restore' }),
      await after({ action: 'unlock' }, MEMBER),
      await after({ action: 'unlock' }),
    ]).toEqual(
      'hidden object_hidden hidden object_readonly readonly locked object_locked hidden locked object_locked readonly'.split(
        ' ',
      ),
    );
  });

  test('a fork of a fork hangs from the fork, and a filtered fork has its own counts', async () => {
    const chain = await chainOf([system('Rules'), ...talk(5)]);
    const fork = await chain.fork({ from: 'u2', roles: ['system', 'user'] });
    const forkOfFork = await fork.fork({ at: 'u3' });
    await fork.on('rollback', { to: 'u2' });
    const first = { chain_id: fork.id, branch: 0 };
    expect((await chain.on('tree')).branches.slice(1)).toMatchObject([
      { ...first, parent: { chain_id: chain.id }, length: 11, left_out: 7 },
      { chain_id: fork.id, parent: first, length: 6, left_out: 4 },
      { chain_id: forkOfFork.id, parent: first, length: 8, left_out: 5 },
    ]);
    expect((await call('list', { limit: 10 })).chains).toContainEqual(
      expect.objectContaining({ chain_id: forkOfFork.id, length: 8, left_out: 5 }),
    );
    expect(await fork.on('inspect', { branch: 0, around: 'u3', limit: 2 })).toMatchObject({
      objects: [{ id: 'u2' }, { id: 'u3' }],
      start: 1,
      count: 4,
    });
    const { explanation } = await forkOfFork.render({ explain: true });
    expect(explanation.unlisted).toBe(0);
    expect(explanation.objects.map(({ preview }: any) => preview.slice(0, 10))).toEqual([
      'Rules',
      'question 2',
      'question 3',
    ]);
  });

  test('a render explains the fate of each object, and what the gateway added', async () => {
    const steps = Array.from({ length: 40 }, (_, at) => [
      calling([`c${at}`], { id: `call${at}` }),
      result(`c${at}`, words(400), { id: `result${at}` }),
    ]);
    const chain = await chainOf([
      user('Go', { id: 'go' }),
      user('Not for all', { id: 'aside', audience: 'planner' }),
      ...steps.flat(),
    ]);
    await chain.on('summarize', { from: 'call0', to: 'result1', text: 'Two look-ups.' });
    const { explanation, included, dropped } = await chain.render({
      max_tokens: 2500,
      explain: true,
    });
    const fates = Object.fromEntries(explanation.objects.map(({ id, fate }: any) => [id, fate]));
    expect(Object.keys(fates)).toHaveLength(included.length + dropped.length);
    expect(fates).toMatchObject({
      go: 'whole',
      aside: 'audience',
      result1: 'summarized',
      result2: 'budget',
      result36: 'cleared',
      result39: 'whole',
    });
    expect(explanation.added).toEqual(
      expect.arrayContaining([
        { kind: 'summary', text: expect.stringContaining('Two look-ups.') },
        { kind: 'cut', text: expect.stringContaining('look_up ×') },
      ]),
    );
  });

  test('every kind of write changes the version that another gateway sees', async () => {
    const chain = await chainOf(talk(2));
    const version = async () =>
      (await connections()[1].call('version', { chain_id: chain.id })).version;
    const seen = [await version()];
    expect(await version()).toBe(seen[0]);
    for (const [method, params] of [
      ['append', { messages: [user('More')] }],
      ['update', { id: 'a1', priority: 1 }],
      ['summarize', { to: 'a0', text: 'One' }],
      ['summarize', { to: 'a0', text: 'Two' }],
      ['rollback', { to: 'u1' }],
      ['fork', {}],
      ['erase', { id: 'u1' }],
    ] as const) {
      await chain.on(method, params);
      seen.push(await version());
    }
    expect(new Set(seen).size).toBe(seen.length);
  });
}
