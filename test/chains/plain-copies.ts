import fc from 'fast-check';
import { sql } from 'kysely';
import { user, type Chains } from './kit';

export async function rowsHolding(chains: Chains, text: string) {
  const pattern = `%${text}%`;
  const holding = sql`
    select 1 from chain_objects where body like ${pattern} or outline like ${pattern} union all
    select 1 from chain_summaries where text like ${pattern} or outline like ${pattern}`;
  return (await chains.store.read((db) => holding.execute(db))).rows.length;
}

/** Plays the same moves on the store and on a model in which a fork copies everything. */
export function matchesPlainCopies(chains: Chains) {
  type Model = {
    chain: ReturnType<Chains['handle']>;
    path: string[];
    texts: Map<string, string>;
    paths: Map<string, string[]>;
  };
  const moves = fc.array(
    fc.tuple(
      fc.constantFrom('append', 'append', 'fork', 'edit', 'remove', 'rollback', 'delete'),
      fc.nat(),
      fc.nat(),
    ),
    { minLength: 25, maxLength: 25 },
  );
  let run = 0;
  return fc.asyncProperty(moves, async (list) => {
    const mark = `run${(run += 1)}-`;
    const models: Model[] = [
      { chain: await chains.chain(), path: [], texts: new Map(), paths: new Map() },
    ];
    for (const [at, [move, which, where]] of list.entries()) {
      const model = models[which % models.length]!;
      const { chain, texts, paths } = model;
      const id = [...texts.keys()][where % texts.size];
      const text = `${mark}${at}`;
      if (move === 'append' || id === undefined) {
        await chain.append([user(text, { id: `id${at}` })]);
        paths.set(`id${at}`, (model.path = [...model.path, `id${at}`]));
        texts.set(`id${at}`, text);
      } else if (move === 'fork') {
        const path = paths.get(id)!;
        const only = <T>(map: Map<string, T>) => new Map(path.map((key) => [key, map.get(key)!]));
        models.push({
          chain: await chain.fork({ at: id }),
          path,
          texts: only(texts),
          paths: only(paths),
        });
      } else if (move === 'rollback') {
        await chain.on('rollback', { to: id });
        model.path = paths.get(id)!;
      } else if (move === 'delete' && models.length > 1) {
        await chain.on('delete');
        models.splice(models.indexOf(model), 1);
      } else if (texts.get(id)) {
        await chain.on(
          'update',
          move === 'remove' ? { id, status: 'deleted' } : { id, content: text },
        );
        texts.set(id, move === 'remove' ? '' : text);
      }
    }
    for (const { chain, path, texts } of models)
      expect(await chain.texts()).toEqual(path.map((id) => texts.get(id)));
    const readable = new Set(models.flatMap(({ texts }) => [...texts.values()].filter(Boolean)));
    expect(await rowsHolding(chains, mark)).toBe(readable.size);
    for (const { chain } of models) await chain.on('delete');
    expect(await rowsHolding(chains, mark)).toBe(0);
  });
}
