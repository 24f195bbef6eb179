import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CollectionFollower } from '@hintgate/search/follow/collection-follower';
import { FeedFollower } from '@hintgate/search/follow/feed-follower';
import { closeIndexes } from '@hintgate/search/index/index-file';
import { PassageVectors } from '@hintgate/search/meaning/passage-vectors';
import { jobs } from '@hintgate/search/jobs';
import { documentStore } from '@hintgate/store/documents/document-store';
import { openStore } from '@hintgate/store/store';
import fc from 'fast-check';
import { describeWith } from '../support/programs';
import { eventually, onCleanUp, scratchFolder } from '../support/scratch';
import { POSTGRES_PROGRAMS, startPostgres } from '../support/servers';

const filesAt = (path: string) => ({ path, vectors: `${path}.vectors` });

const log = { debug() {}, info() {}, warn() {}, error() {} };
const run: any = async (name, ...args) => jobs[name](...args);
const folder = scratchFolder();
onCleanUp(() => closeIndexes(0));
let names = 0;
const newPath = () => join(folder, `${names++}.db`);

function contentOf(corpus) {
  const { hits } = jobs.rank({
    corpora: [corpus],
    items: [],
    question: '',
    threshold: 0,
    room: 5000,
  } as any);
  return Object.fromEntries(hits.map(({ id, excerpts }) => [id, excerpts[0]]));
}

describe.each([
  ['SQLite', [], async () => ({ file: newPath() })],
  ['PostgreSQL', POSTGRES_PROGRAMS, async () => ({ url: (await startPostgres()).url })],
])('documents in %s', (_name, programs, locate) => {
  describeWith(programs, 'followed by an index', () => {
    let store, documents;
    beforeAll(async () => {
      store = await openStore(await locate(), log);
      onCleanUp(() => store.close());
      documents = documentStore(store, 2);
    });
    const follower = (collection, path = newPath()) =>
      new CollectionFollower(
        collection,
        filesAt(path),
        documents,
        log,
        new PassageVectors(undefined, log),
      );

    test('the index holds what the store holds, however seldom it looks and whoever shares it', async () => {
      const id = fc.constantFrom('a', 'b', 'c', 'd', '1', 'nul\0', '\ud800');
      const step = fc.oneof(
        fc.record({ put: fc.array(fc.record({ id, text: fc.constantFrom('x', 'y\0z', '') })) }),
        fc.record({ remove: fc.array(id) }),
        fc.record({ look: fc.constant(true) }),
      );
      await fc.assert(
        fc.asyncProperty(fc.array(step, { minLength: 6 }), async (steps: any[]) => {
          const path = newPath();
          const sharing = [follower(path, path), follower(path, path)];
          const model = {};
          for (const { put = [], remove = [], look } of [...steps, { look: true }]) {
            if (put.length > 0) await documents.put(path, put);
            for (const one of put) model[one.id] = one.text;
            const held = new Set(remove.filter((one) => one in model)).size;
            expect(await documents.delete(path, remove)).toBe(held);
            for (const one of remove) delete model[one];
            if (!look) continue;
            await Promise.all(sharing.map((one) => one.catchUp(run)));
            expect(contentOf(await sharing[0]!.catchUp(run))).toEqual(model);
          }
        }),
        { seed: 6, numRuns: 12 },
      );
    });

    test('a put of long and short documents keeps them all', async () => {
      const given = [300_000, 1, 150_000, 150_000, 1].map((chars, id) => ({
        id: `${id}`,
        text: 'x'.repeat(chars),
      }));
      await documents.put('long', given);
      const { changes } = await documents.changes('long', 0);
      expect(changes.map(({ body }) => JSON.parse(body))).toEqual(given);
    });

    test('concurrent puts of several pages all arrive, and a restart indexes nothing again', async () => {
      const batch = (from) =>
        Array.from({ length: 600 }, (_, at) => ({ id: `${from + at}`, text: 'x' }));
      await Promise.all([0, 600].map((from) => documents.put('many', batch(from))));
      const path = newPath();
      expect(Object.keys(contentOf(await follower('many', path).catchUp(run)))).toHaveLength(1200);
      await documents.put('many', batch(0));
      const jobsRun: string[] = [];
      await follower('many', path).catchUp(
        (name, ...args) => (jobsRun.push(name), run(name, ...args)),
      );
      expect(jobsRun).toEqual(['readState']);
    });

    test('an index of another history of the store is made anew', async () => {
      const path = newPath();
      await documents.put('lost', [{ id: 'old', text: 'x' }]);
      await follower('lost', path).catchUp(run);
      await documents.put('restored', [{ id: 'new', text: 'y' }]);
      expect(contentOf(await follower('restored', path).catchUp(run))).toEqual({ new: 'y' });
    });

    test('the record of deletions is bounded, and names no document', async () => {
      const ids = ['mail-1', 'mail-2', 'mail-3', 'mail-4'];
      await documents.put(
        'gone',
        ids.map((id) => ({ id, text: 'x' })),
      );
      await documents.delete('gone', ids);
      const rows = await store.read((db) =>
        db.selectFrom('documents').selectAll().where('collection', '=', 'gone').execute(),
      );
      expect(rows).toHaveLength(2);
      expect(JSON.stringify(rows)).not.toContain('mail-');
    });

    test('neither a deleted nor a replaced text stays in the index files', async () => {
      const own = scratchFolder();
      const following = follower('erased', join(own, 'index.db'));
      const onDisk = () =>
        readdirSync(own)
          .map((file) => readFileSync(join(own, file), 'latin1'))
          .join('');
      for (const text of ['qwzxvk', 'jjkqzw']) {
        await documents.put('erased', [
          { id: 'a', text },
          { id: 'b', text: 'stays' },
        ]);
        await following.catchUp(run);
        expect(onDisk()).toContain(text);
      }
      await documents.delete('erased', ['a']);
      await following.catchUp(run);
      expect(onDisk()).not.toMatch(/wzxvk|jkqzw/);
    });
  });
});

describe('a feed', () => {
  function feedOver(rows: Record<string, string>) {
    const feed = {
      name: 'feed',
      revision: '1',
      reads: [] as string[],
      beforeReply: async () => {},
      async list(known) {
        const listing = { version: JSON.stringify(rows), entries: Object.entries(rows) };
        await feed.beforeReply();
        return listing.version === known ? null : listing;
      },
      async read([id]: string[]) {
        feed.reads.push(id!);
        return [[{ id: id!, text: rows[id!]! }]];
      },
    };
    return feed;
  }
  async function follow(feed, path) {
    const follower = new FeedFollower(feed, filesAt(path), run, log);
    await follower.ready(60_000, true);
    onCleanUp(() => follower.stop());
    return follower;
  }

  test('is read again only where it has changed, also after a restart', async () => {
    const path = newPath();
    (await follow(feedOver({ a: 'x', b: 'y', c: 'z' }), path)).stop();
    const feed = feedOver({ a: 'x', b: 'changed' });
    expect(contentOf((await follow(feed, path)).corpus)).toEqual({ a: 'x', b: 'changed' });
    expect(feed.reads).toEqual(['b']);
  });

  test('is not set back by a process with an older listing', async () => {
    const path = newPath();
    const rows: Record<string, string> = { a: 'x' };
    const slow = feedOver(rows);
    slow.beforeReply = async () => {
      slow.beforeReply = async () => {};
      rows.b = 'new';
      (await follow(feedOver(rows), path)).stop();
    };
    expect(contentOf((await follow(slow, path)).corpus)).toEqual({ a: 'x', b: 'new' });
  });

  test('that is down is marked so until it is back', async () => {
    const feed = feedOver({ a: 'x' });
    feed.beforeReply = () => Promise.reject(new Error('no route'));
    const follower = await follow(feed, newPath());
    expect(follower.status).toMatchObject({
      error: { message: expect.stringContaining('no route') },
    });
    feed.beforeReply = async () => {};
    await eventually(() => expect(contentOf(follower.corpus)).toEqual({ a: 'x' }));
    expect(follower.status.kind).not.toBe('down');
  });
});
