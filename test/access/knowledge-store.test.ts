import { join } from 'node:path';
import { STORED_KNOWLEDGE_LIMITS, type KnowledgeEntry } from '@hintgate/protocol';
import { historyStore } from '@hintgate/store/history/history-store';
import { knowledgeStore } from '@hintgate/store/knowledge/knowledge-store';
import { openStore } from '@hintgate/store/store';
import { describeWith } from '../support/programs';
import { onCleanUp, scratchFolder } from '../support/scratch';
import { POSTGRES_PROGRAMS, startPostgres } from '../support/servers';

const STORES = [
  {
    title: 'SQLite',
    programs: [],
    locate: async () => ({ file: join(scratchFolder(), 'store.db') }),
  },
  {
    title: 'PostgreSQL',
    programs: POSTGRES_PROGRAMS,
    locate: async () => ({ url: (await (await startPostgres()).createDatabase()).url }),
  },
];

const key = { tenant: 'acme', source: 'shop', scope: 'odd \0 scope' };
const writer = { name: 'agent' };
const rule = (rule: string): KnowledgeEntry => ({ kind: 'rule', rule });

for (const { title, programs, locate } of STORES)
  describeWith(programs, `two gateways on one store in ${title}`, () => {
    let stores: Awaited<ReturnType<typeof openStore>>[];
    beforeAll(async () => {
      const location = await locate();
      stores = [await openStore(location, console), await openStore(location, console)];
      for (const store of stores) onCleanUp(() => store.close());
    });

    test('each sees every acknowledged write of knowledge, under the same version', async () => {
      const [one, other] = stores.map(knowledgeStore);
      expect((await other!.read(key)).proposed.entries).toEqual([]);
      const odd = rule('NUL \0 and half a pair \ud800');
      const [[first], [second]] = await Promise.all([
        one!.put(key, key.scope, [odd], writer),
        other!.put(key, key.scope, [rule('b')], writer),
      ]);
      expect((await other!.read(key)).proposed.entries).toHaveLength(2);
      expect((await other!.read({ ...key, scope: 'else' })).proposed.entries).toEqual([]);
      await one!.review(key, { accept: [first!.id], reject: [second!.id] }, writer);
      expect(await other!.read(key)).toMatchObject({
        accepted: { entries: [odd] },
        proposed: { entries: [] },
      });
      expect(await other!.read(key)).toEqual(await one!.read(key));
      expect((await other!.read({ ...key, tenant: 'globex' })).accepted.entries).toEqual([]);
      await one!.delete(key, { accepted: true, proposals: true }, [first!.id]);
      expect((await other!.read(key)).accepted.entries).toEqual([]);
    });

    test('a check that is under way is not shared with a read that follows a write', async () => {
      const [one, other] = stores.map(knowledgeStore);
      const own = { ...key, tenant: 'busy' };
      for (let count = 1; count <= 5; count++) {
        const earlier = other!.read(own);
        await one!.put(own, null, [rule(`${count}`)], writer);
        expect((await other!.read(own)).accepted.entries).toHaveLength(count);
        await earlier;
      }
    });

    test('a gateway that follows each write holds what one that reads afresh does', async () => {
      const following = knowledgeStore(stores[0]!);
      const own = { ...key, tenant: 'edited' };
      const term = (term: string, meaning: string): KnowledgeEntry => ({
        kind: 'term',
        term,
        meaning,
      });
      const put = (...entries: KnowledgeEntry[]) => following.put(own, null, entries, writer);
      const meanings = async () => {
        const { accepted } = await following.read(own);
        expect(accepted).toEqual((await knowledgeStore(stores[1]!).read(own)).accepted);
        return accepted.entries.map((entry: any) => entry.meaning).join('');
      };
      const [, second] = await put(term('a', '1'), term('b', '2'), term('c', '3'));
      expect(await meanings()).toBe('123');
      await put(term('a', '4'), term('d', '5'));
      expect(await meanings()).toBe('2345');
      await following.delete(own, { accepted: true, proposals: false }, [second!.id]);
      expect(await meanings()).toBe('345');
    });

    test('a put past the limit stores nothing', async () => {
      const store = knowledgeStore(stores[0]!);
      const long = 'x'.repeat(STORED_KNOWLEDGE_LIMITS.proposed.chars / 200);
      const entries = Array.from({ length: 200 }, (_, at) => rule(`${at} ${long}`));
      await expect(store.put(key, key.scope, entries, writer)).rejects.toMatchObject({
        reason: 'knowledge_full',
      });
      expect((await store.read(key)).proposed.entries).toEqual([]);
    });

    test('a reader of history starts over after a deletion, and only then', async () => {
      const [one, other] = stores.map(historyStore);
      const ran = (sql: string) => ({ sql, question: null, count: 1, at: Date.now() });
      await one!.add(key, [ran('a'), ran('b')], 10);
      const { cursor } = await other!.read(key, 0);
      await one!.delete(key, ['b']);
      const after = await other!.read(key, cursor);
      expect(after).toMatchObject({ isWhole: true, queries: [{ sql: 'a' }] });
      await one!.add(key, [ran('b')], 10);
      expect(await other!.read(key, after.cursor)).toMatchObject({
        isWhole: false,
        queries: [{ sql: 'b', count: 1 }],
      });
    });
  });
