import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Deadline, LOCAL_CALLER } from '@hintgate/protocol';
import type { StoreLocation } from '@hintgate/store/store';
import { deleteChain } from '@hintgate/store/chains/garbage';
import { loadChain } from '@hintgate/store/chains/chain-row';
import { documentStore } from '@hintgate/store/documents/document-store';
import { sql } from 'kysely';
import fc from 'fast-check';
import { describeWith } from '../support/programs';
import { eventually } from '../support/scratch';
import { POSTGRES_PROGRAMS, startPostgres } from '../support/servers';
import {
  assistant,
  calling,
  MEMBER,
  openChains,
  result,
  sqliteLocation,
  system,
  talk,
  user,
  type Chains,
} from './kit';
import { browseSuite } from './browse-suite';
import { matchesPlainCopies, rowsHolding } from './plain-copies';
import { syncSuite } from './sync-suite';

const reasonOf = (attempt: Promise<unknown>) =>
  attempt.then(
    () => 'allowed',
    (error) => error.reason ?? error,
  );
const said = (...texts: string[]) => texts.map((text) => user(text, { id: text }));

function suite(locate: () => Promise<StoreLocation>) {
  let location: StoreLocation;
  let chains: Chains;
  /** A second connection, as another gateway has. */
  let other: Chains;
  beforeAll(async () => {
    location = await locate();
    chains = await openChains(location);
    other = await openChains(location);
  });

  syncSuite(() => [chains, other]);
  browseSuite(() => [chains, other]);

  test('keeps every field, any text, and the ids that the caller gives', async () => {
    const fields = {
      id: 'first',
      name: 'Ann',
      status: 'readonly',
      audience: ['coder'],
      priority: 1.5,
      metadata: { odd: '\0\ud83d' },
    };
    const chain = await chains.chain([user('\0 \ud83d 你好', fields), assistant('Hi')], {
      model: 'writer',
    });
    expect(await chain.objects()).toMatchObject([
      { ...fields, parent_id: null, role: 'user', content: '\0 \ud83d 你好' },
      { parent_id: 'first', status: 'sampled', model: 'writer', metadata: {} },
    ]);
    expect(await reasonOf(chain.append(said('new', 'first')))).toBe('duplicate_id');
    expect(await reasonOf((await chain.fork()).append(said('first')))).toBe('duplicate_id');
    expect(await reasonOf(chain.append(said('twin', 'twin')))).toBe('duplicate_id');
    expect(await chain.objects()).toHaveLength(2);
  });

  test('a model name as status is refused with a pointer to audience', async () => {
    const chain = await chains.chain(said('a'));
    await expect(chain.append([user('Hi', { status: 'gpt-4' })])).rejects.toThrow('`audience`');
    await expect(chain.on('update', { id: 'a', status: 'claude' })).rejects.toThrow('`audience`');
  });

  test.each([
    ['active', 'allowed', 'allowed', 'allowed'],
    ['sampled', 'allowed', 'allowed', 'allowed'],
    ['readonly', 'object_readonly', 'object_readonly', 'allowed'],
    ['locked', 'object_locked', 'object_locked', 'allowed'],
    ['hidden', 'object_hidden', 'allowed', 'allowed'],
    ['deleted', 'object_deleted', 'object_deleted', 'object_deleted'],
  ])('%s: an edit is %s; a new status is %s, and for an admin %s', async (status, ...outcomes) => {
    const chain = await chains.chain([user('Hi', { id: 'a', status })]);
    expect([
      await reasonOf(chain.on('update', { id: 'a', content: 'Changed' })),
      await reasonOf(chain.on('update', { id: 'a', status: 'active' }, MEMBER)),
      await reasonOf(chain.on('update', { id: 'a', status: 'active' })),
    ]).toEqual(outcomes);
  });

  test('a lock cannot be shed by a rollback, a resample or hiding the rest of its step', async () => {
    const chain = await chains.chain(
      [
        user('Go', { id: 'go' }),
        calling(['c'], { id: 'step' }),
        result('c', 'Fact', { status: 'locked' }),
      ],
      { model: 'writer' },
    );
    expect(await reasonOf(chain.on('rollback', { to: 'go' }, MEMBER))).toBe('object_locked');
    expect(
      await reasonOf(chain.on('resample', { id: 'step', message: assistant('No') }, MEMBER)),
    ).toBe('object_locked');
    expect(await reasonOf(chain.on('update', { id: 'step', status: 'hidden' }, MEMBER))).toBe(
      'object_locked',
    );
    expect(await chain.on('rollback', { to: 'go' })).toEqual({ head: 'go' });
  });

  test('a resample keeps the old branch, and the tree shows the family', async () => {
    const chain = await chains.chain(
      [...said('q'), assistant('old', { id: 'old', audience: 'coder' }), ...said('next')],
      { model: 'writer' },
    );
    expect(await reasonOf(chain.on('resample', { id: 'q', message: user('No') }))).toBe(
      'object_active',
    );
    expect(await reasonOf(chain.on('resample', { id: 'old', message: user('No') }))).toBe(
      'role_changed',
    );
    await chain.on('resample', { id: 'old', message: assistant('new', { id: 'new' }) });
    const fork = await chain.fork({ at: 'old' });
    await chain.on('update', { id: 'next', status: 'hidden' });
    expect((await chain.objects())[1]).toMatchObject({
      content: 'new',
      parent_id: 'q',
      status: 'sampled',
      model: 'writer',
      audience: ['coder'],
    });
    expect(await chain.texts({ id: 'next' })).toEqual(['q', 'old', 'next']);
    expect(await chain.texts({ branch: 0 })).toEqual(['q', 'old', 'next']);
    const first = { chain_id: chain.id, branch: 0 };
    expect((await fork.on('tree')).branches).toMatchObject([
      {
        ...first,
        cause: 'create',
        current: false,
        parent: null,
        head: 'next',
        length: 3,
        statuses: { active: 1, sampled: 1, hidden: 1 },
      },
      {
        chain_id: chain.id,
        branch: 1,
        cause: 'resample',
        current: true,
        parent: first,
        from_id: 'q',
        head: 'new',
      },
      { chain_id: fork.id, cause: 'fork', parent: first, from_id: 'old', length: 2, statuses: {} },
    ]);
  });

  test('a fork can inherit one view, and nothing else of its parent', async () => {
    const chain = await chains.chain([
      system('Rules'),
      ...said('early', 'task'),
      calling(['c'], { id: 'step' }),
      result('c', 'private', { audience: 'writer' }),
    ]);
    const fork = await chain.fork({ model: 'coder', from: 'task' });
    await fork.append([user('own', { audience: 'writer' })]);
    expect(await (await fork.fork()).texts()).toEqual(['Rules', 'task', 'own']);
    expect(
      JSON.stringify((await fork.render({ format: 'openai', model: 'writer' })).request),
    ).not.toMatch(/private|early/);
    expect(await reasonOf(fork.on('update', { id: 'step', priority: 1 }))).toBe('object_not_found');
  });

  test('inject copies whole steps with their roles and origin', async () => {
    const source = await chains.chain(
      [user('Go'), calling(['c'], { id: 'step' }), result('c', '42', { id: 'answer' })],
      { model: 'coder' },
    );
    const target = await chains.chain(said('task'));
    const params = { from_chain_id: source.id, ids: ['answer'], idempotency_key: 'once' };
    expect(await target.on('inject', params)).toEqual(await target.on('inject', params));
    await source.on('delete');
    expect((await target.objects()).slice(1)).toMatchObject([
      { role: 'assistant', model: 'coder', origin: { chain_id: source.id, id: 'step' } },
      { role: 'tool', content: '42', origin: { chain_id: source.id, id: 'answer' } },
    ]);
    expect((await target.render({ format: 'openai' })).repairs).toEqual([]);
  });

  test('erase reaches every fork, edit and injected copy, and what other gateways recall', async () => {
    const chain = await chains.chain([
      user('An opening request is in every window, and so is never recalled.'),
      user('walrus', { id: 'secret', status: 'sampled', metadata: { note: 'walrus' } }),
      ...talk(30),
    ]);
    const [fork, copy, copyOfCopy] = [
      await chain.fork(),
      await chains.chain(),
      await chains.chain(),
    ];
    await fork.on('update', { id: 'secret', content: 'walrus, edited' });
    const { ids } = await copy.on('inject', { from_chain_id: fork.id, ids: ['secret'] });
    await copyOfCopy.on('inject', { from_chain_id: copy.id, ids });
    await copy.on('delete');
    const recall = async () =>
      (await other.handle(fork.id).render({ max_tokens: 200, question: 'walrus' })).recalled;
    expect(await recall()).toContain('secret');
    expect(await chain.on('erase', { id: 'secret' })).toEqual({ id: 'secret', copies: 1 });
    expect([await rowsHolding(chains, 'walrus'), await recall()]).toEqual([0, []]);
    expect((await fork.objects())[1]).toMatchObject({
      id: 'secret',
      status: 'deleted',
      content: '',
    });
  });

  test('pages hold still while the chain changes, in both directions', async () => {
    const chain = await chains.chain(said('a', 'b', 'c', 'd', 'e'));
    const [first, last] = [
      await chain.on('get', { limit: 3 }),
      await chain.on('get', { limit: 3, latest: true }),
    ];
    await chain.on('rollback', { to: 'a' });
    expect(await chain.texts({ cursor: first.cursor })).toEqual(['d', 'e']);
    expect(last.objects.map(({ id }: any) => id)).toEqual(['c', 'd', 'e']);
    expect(await chain.texts({ cursor: last.cursor, latest: true })).toEqual(['a', 'b']);
    expect(await reasonOf(chain.on('get', { cursor: 'nonsense' }))).toBe('bad_cursor');
  });

  test('tenants and scopes are apart, and a list pages', async () => {
    const stranger = { ...LOCAL_CALLER, tenant: 'other\0' };
    for (const chain_id of ['a', 'b', 'c'])
      await chains.call('create', { chain_id, scope_id: 'paged' });
    expect(await reasonOf(chains.call('create', { chain_id: 'a', scope_id: 'paged' }))).toBe(
      'chain_exists',
    );
    expect(await reasonOf(chains.call('get', { chain_id: 'a' }))).toBe('chain_not_found');
    expect(await reasonOf(chains.call('get', { chain_id: 'a', scope_id: 'paged' }, stranger))).toBe(
      'chain_not_found',
    );
    expect(await chains.call('list', { scope_id: 'paged' }, stranger)).toEqual({ chains: [] });
    const first = await chains.call('list', { scope_id: 'paged', limit: 2 });
    const second = await chains.call('list', { scope_id: 'paged', limit: 2, cursor: first.cursor });
    expect(
      [...first.chains, ...second.chains]
        .map(({ chain_id }) => chain_id)
        .sort((a, b) => a.localeCompare(b)),
    ).toEqual(['a', 'b', 'c']);
    expect(second.cursor).toBeUndefined();
  });

  test('a list of chains with large metadata comes in shorter pages', async () => {
    const params = { scope_id: 'heavy', metadata: { note: 'a'.repeat(60_000) } };
    await Promise.all(Array.from({ length: 80 }, () => chains.call('create', params)));
    const first = await chains.call('list', { scope_id: 'heavy' });
    const second = await chains.call('list', { scope_id: 'heavy', cursor: first.cursor });
    expect([first.chains.length, second.chains.length, second.cursor]).toEqual([70, 10, undefined]);
  });

  test('concurrent appends all land in one line, retries once, and a stale parent only if asked', async () => {
    const gateways = [chains.handle('busy'), other.handle('busy')];
    const replies = await Promise.all(
      Array.from({ length: 40 }, (_, at) =>
        gateways[at % 2]!.append([user(`note ${at >> 1}`)], {
          create: true,
          idempotency_key: `key ${at >> 1}`,
        }),
      ),
    );
    const objects = await gateways[0]!.objects();
    expect(objects.map(({ parent_id }) => parent_id)).toEqual([
      null,
      ...objects.slice(0, -1).map(({ id }) => id),
    ]);
    expect([objects.length, new Set(replies.flat()).size]).toEqual([20, 20]);
    expect(await reasonOf(gateways[0]!.append([user('else')], { idempotency_key: 'key 0' }))).toBe(
      'idempotency_key_reused',
    );
    const racing = gateways.map((gateway) =>
      reasonOf(gateway.append([user('mine')], { parent_id: objects.at(-1).id })),
    );
    expect(new Set(await Promise.all(racing))).toEqual(new Set(['allowed', 'stale_parent']));
  });

  test('small appends that are sent together keep their order', async () => {
    const chain = await chains.chain();
    const messages = [user('Go'), calling(['c']), result('c', '42'), assistant('Done')];
    const ids = await Promise.all(messages.map((message) => chain.append([message])));
    expect((await chain.objects()).map(({ id }) => id)).toEqual(ids.flat());
  });

  /** Holds up every write, until the function that it returns is called. */
  async function lockStore() {
    let unlock: () => void;
    let held: Promise<void>;
    await new Promise<void>((locked) => {
      held = other.store.write('test', async (db) => {
        if (other.store.dialect === 'postgres')
          await sql`lock table chains, documents in exclusive mode`.execute(db);
        locked();
        await new Promise<void>((resolve) => (unlock = resolve));
      });
    });
    return () => (unlock(), held);
  }

  test('a write that times out on a locked store says that nothing was written, and never lands', async () => {
    const chain = await chains.chain([...said('a'), assistant('b', { id: 'b' })], {
      model: 'writer',
    });
    const documents = documentStore(chains.store);
    const unlock = await lockStore();
    const timedOut = (write: (deadline: Deadline) => Promise<unknown>) => {
      const deadline = new Deadline(200);
      return deadline.race(write(deadline)).catch((error) => [error.reason, error.details.outcome]);
    };
    const writes = Object.entries({
      append: { messages: said('late') },
      create: { chain_id: 'late' },
      update: { id: 'a', content: 'late' },
      fork: { new_chain_id: 'late' },
      rollback: { to: 'a' },
      resample: { id: 'b', message: assistant('late') },
      inject: { from_chain_id: chain.id, ids: ['a'] },
      erase: { id: 'a' },
      delete: {},
    }).map(([method, params]) =>
      timedOut((deadline) =>
        chains.call(method, { chain_id: chain.id, ...params }, LOCAL_CALLER, deadline),
      ),
    );
    writes.push(
      timedOut((deadline) => documents.put('late', [{ id: 'late', text: 'late' }], deadline)),
    );
    const patient = chain.append(said('patient'));
    const errors = await Promise.all(writes);
    await unlock();
    await patient;
    expect(errors.map(([reason]: any) => reason)).toEqual(writes.map(() => 'deadline_exceeded'));
    expect(errors[0]).toEqual(['deadline_exceeded', 'not_written']);
    // These queue behind the late writes, which have thus ended when they do.
    await chain.on('update', { id: 'a', priority: 1 });
    await documents.delete('late', []);
    expect(await chain.texts()).toEqual(['a', 'b', 'patient']);
    expect(await reasonOf(chains.call('get', { chain_id: 'late' }))).toBe('chain_not_found');
    expect((await documents.changes('late', 0)).changes).toEqual([]);
  });

  test('a write whose time runs out during its commit says that it may have landed', async () => {
    const deadline = new Deadline(500);
    await chains.store.write('test', async () => {}, { deadline });
    await expect(deadline.race(new Promise(() => {}))).rejects.toMatchObject({
      details: { outcome: 'unknown' },
    });
  });

  test('large objects and large metadata are read in pages, and deleted in steps', async () => {
    const texts = ['a', 'b', 'c', 'd'].map((letter) => `narwhal ${letter} `.repeat(120_000));
    const metadata = { note: 'narwhal '.repeat(7000) };
    const chain = await chains.chain([...texts.map((text) => user(text)), ...talk(40)], {
      metadata,
    });
    const fork = await chain.fork({ at: (await chain.objects({ limit: 1 }))[0].id });
    const objects = await chain.objects();
    expect(objects.slice(0, 4).map(({ content }) => content)).toEqual(texts);
    expect(objects.map((object) => object.metadata)).toEqual(objects.map(() => metadata));
    expect(await chain.on('delete')).toMatchObject({ collected: 83 });
    expect([await rowsHolding(chains, 'narwhal'), await fork.texts()]).toEqual([1, [texts[0]]]);
  });

  test('an append is refused whole if its parts or its repeated metadata are out of bounds', async () => {
    const chain = await chains.chain();
    const parts = Array.from({ length: 10_001 }, () => ({ type: 'text', text: 'a' }));
    const metadata = { note: 'a'.repeat(60_000) };
    expect(await reasonOf(chain.append([user(parts)]))).toBe('message_too_large');
    expect(await reasonOf(chain.append(talk(300, 1), { metadata }))).toBe('append_too_large');
    expect(await chain.objects()).toEqual([]);
  });

  test('a delete that was cut short is finished by the next gateway, and spares a later tombstone', async () => {
    const chain = await chains.chain([...said('shared'), user('beluga')]);
    const fork = await chain.fork({ at: 'shared' });
    await fork.on('update', { id: 'shared', content: 'edited' });
    const name = { tenant: 'default', scope: 'default', name: chain.id };
    await chains.store.write('test', async (db: any) => deleteChain(db, await loadChain(db, name)));
    await fork.on('erase', { id: 'shared' });
    await openChains(location);
    await eventually(async () => {
      const { rows } = await chains.store.read((db) =>
        sql`select id from chain_garbage`.execute(db),
      );
      expect(rows).toEqual([]);
    });
    expect([await rowsHolding(chains, 'beluga'), await fork.texts()]).toEqual([0, ['']]);
  });

  test('any run of forks, edits, rollbacks and deletions matches plain copies, and leaves no garbage', async () => {
    await fc.assert(matchesPlainCopies(chains), {
      seed: 5,
      numRuns: Number(process.env.HINTGATE_PROPERTY_RUNS ?? 10),
    });
  });
}

describe('chains on SQLite', () => {
  suite(async () => sqliteLocation());

  test("erased content is gone from the store's files", async () => {
    const location = sqliteLocation();
    const chain = await (
      await openChains(location)
    ).chain([user('walrus '.repeat(3000), { id: 'secret' }), ...talk(5)]);
    const folder = dirname(location.file);
    const onDisk = () =>
      readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes('walrus'));
    expect(onDisk()).toBe(true);
    await chain.on('erase', { id: 'secret' });
    expect(onDisk()).toBe(false);
  });
});

describeWith(POSTGRES_PROGRAMS, 'chains on PostgreSQL', () => {
  suite(async () => ({ url: (await startPostgres()).url }));
});
