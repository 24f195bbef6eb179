import { jest } from '@jest/globals';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { Deadline } from '@hintgate/protocol';
import { Collections } from '@hintgate/search/follow/collections';
import { PassageVectors } from '@hintgate/search/meaning/passage-vectors';
import { Threads } from '@hintgate/search/threads';
import { documentStore } from '@hintgate/store/documents/document-store';
import { openStore } from '@hintgate/store/store';
import { onCleanUp, scratchFolder } from '../support/scratch';

const log = { debug() {}, info() {}, warn() {}, error() {} };

function oneThread() {
  const threads = new Threads(resolve('dist/search-thread.js'), 1);
  onCleanUp(() => threads.close());
  return threads;
}

const searchOf = (metadata = {}): any => ({
  corpora: [],
  items: [{ id: 'a', text: 'word', metadata }],
  question: 'word',
  room: 5,
});

test('a job that cannot be sent, run or answered fails alone', async () => {
  const run = oneThread().runnerFor('');
  const failures: string[] = [];
  for (const depth of [1000, 2000, 2500, 3000, 4000, 6000, 50_000]) {
    const deep = JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);
    await run('rank', searchOf(deep)).catch(({ reason }) => failures.push(reason));
    expect((await run('rank', searchOf())).hits).toHaveLength(1);
  }
  expect(new Set(failures)).toEqual(new Set(['index_unavailable']));
  await expect(run('rank', null as any)).rejects.toThrow('The search index cannot be used');
  expect((await run('rank', searchOf())).hits).toHaveLength(1);
});

test('owners take turns', async () => {
  const threads = oneThread();
  const finished: string[] = [];
  await Promise.all(
    'aaaaaabc'.split('').map((owner) =>
      threads
        .runnerFor(owner)('rank', searchOf())
        .then(() => finished.push(owner)),
    ),
  );
  expect(finished.join('')).toBe('aabcaaaa');
});

test('one owner leaves a thread for the others', async () => {
  const threads = new Threads(resolve('dist/search-thread.js'), 2, 1);
  onCleanUp(() => threads.close());
  const sent = jest.spyOn(Worker.prototype, 'postMessage');
  const jobs = ['a', 'a', 'a', 'b'].map((id) =>
    threads.runnerFor(id)('rank', { ...searchOf(), id }),
  );
  expect(sent.mock.calls.map(([{ args }]) => args[0].id)).toEqual(['a', 'b']);
  sent.mockRestore();
  await Promise.all(jobs);
});

const noVectors = new PassageVectors(undefined, log);

test('a poll while the clock is far ahead does not make the next one miss writes', async () => {
  const asked: number[] = [];
  const store: any = { changedSince: async (time) => (asked.push(time), []) };
  const collections = new Collections(store, 'here', () => ({}) as any, log, noVectors);
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 100 * 86_400_000);
  await collections.poll();
  clock.mockRestore();
  await collections.poll();
  expect(asked[1]).toBeLessThan(Date.now());
});

test('a search does not wait for the indexing of many other scopes', async () => {
  const folder = scratchFolder();
  const store = await openStore({ file: join(folder, 'store.db') }, log);
  onCleanUp(() => store.close());
  const threads = oneThread();
  let resume;
  const paused = new Promise((done) => (resume = done));
  const indexed = new Set();
  const index: any = {
    filesOf: (name) => ({ path: join(folder, `${name}.db`), vectors: join(folder, 'none') }),
    writerFor: (owner) => (name, path, batch) =>
      paused
        .then(() => threads.runnerFor(owner)(name, path, batch))
        .finally(() => indexed.add(path)),
  };
  const collections = new Collections(documentStore(store), 'here', () => index, log, noVectors);
  const scopes = Array.from({ length: 100 }, (_, at) => ({ tenant: 'busy', scope: `${at}` }));
  const searched = [scopes.at(-1)!, { tenant: 'other', scope: '' }];
  for (const scope of [...scopes, searched[1]!]) {
    const deadline = new Deadline(60_000);
    await collections.put(scope, [{ id: 'a', text: 'word' }], deadline);
    deadline.release();
  }
  resume();
  for (const scope of searched) {
    await collections.corpus(scope, await collections.version(scope), 60_000);
  }
  expect(indexed.size).toBeLessThan(50);
});
