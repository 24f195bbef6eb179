import type { Compilable, CompiledQuery, Kysely } from 'kysely';
import { LRUCache } from 'lru-cache';

/** Lists of other lengths make another statement. This many are kept of one query. */
const MOST_SHAPES = 50;

/** Stands for a value, or for an item of a list, while a query is built. */
class Slot {
  constructor(
    readonly field: string,
    readonly at?: number,
  ) {}
}

function slotsFor(values: object): object {
  const slots = Object.entries(values).map(([field, value]) => [
    field,
    Array.isArray(value) ? value.map((_item, at) => new Slot(field, at)) : new Slot(field),
  ]);
  return Object.fromEntries(slots) as object;
}

function valueIn(values: object, parameter: unknown): unknown {
  if (!(parameter instanceof Slot)) return parameter;
  const value: unknown = values[parameter.field as keyof object];
  return parameter.at === undefined ? value : (value as unknown[])[parameter.at];
}

/**
 * A query that is built once for each store, since building takes longer than running it. `build`
 * must use each field of its argument as a bound value, or a list of them, and in no other way.
 */
export function prepared<Tables, Values extends object, Row>(
  build: (db: Kysely<Tables>, values: Values) => Compilable<Row>,
): (db: Kysely<Tables>, values: Values) => Promise<Row[]> {
  const byStore = new WeakMap<object, LRUCache<string, CompiledQuery<Row>>>();
  return async (db, values) => {
    const { adapter } = db.getExecutor();
    let queries = byStore.get(adapter);
    if (!queries) byStore.set(adapter, (queries = new LRUCache({ max: MOST_SHAPES })));
    const shape = Object.values(values)
      .filter(Array.isArray)
      .map(({ length }) => length)
      .join();
    let query = queries.get(shape);
    if (!query) queries.set(shape, (query = build(db, slotsFor(values) as Values).compile()));
    const parameters = query.parameters.map((parameter) => valueIn(values, parameter));
    const { sql, query: node, queryId } = query;
    return (await db.executeQuery<Row>({ sql, query: node, queryId, parameters })).rows;
  };
}
