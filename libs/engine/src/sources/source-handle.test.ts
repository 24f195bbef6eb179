import { Deadline, Span } from '@hintgate/protocol';
import { SourceHandle } from './source-handle';
import { VersionedCache } from './versioned-cache';

test("a retired source's values leave the cache, and no other's do", async () => {
  const cache = new VersionedCache(2 ** 20, undefined);
  const fetched: string[] = [];
  const dispatcher: any = { run: async ({ source }: any) => [fetched.push(source)] };
  const sources = ['old', 'new'].map(
    (name) => new SourceHandle({ name, revision: name, timeoutMs: 5000 } as any, dispatcher, cache),
  );
  const work = { deadline: new Deadline(5000), span: new Span(''), owner: '' };
  const context = { request: { params: {} }, work, provenance: { cached: true } };
  const readAll = async () => {
    for (const source of sources)
      await source.read({ op: 'estimates', input: ['t'] }, { value: 'v1' }, context);
  };
  await readAll();
  sources[0]!.retire();
  await readAll();
  work.deadline.release();
  expect(fetched).toEqual(['old', 'new', 'old']);
});
