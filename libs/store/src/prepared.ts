import type { Compilable, CompiledQuery, Kysely } from 'kysely';

/**
 * A query that is built once for each store, since building takes longer than running it. `build`
 * must use each field of its argument as a bound value, and in no other way.
 */
export function prepared<Tables, Values extends object, Row>(
  build: (db: Kysely<Tables>, values: Values) => Compilable<Row>,
): (db: Kysely<Tables>, values: Values) => Promise<Row[]> {
  const queries = new WeakMap<object, CompiledQuery<Row>>();
  return async (db, values) => {
    const { adapter } = db.getExecutor();
    let query = queries.get(adapter);
    if (!query) {
      const names = Object.fromEntries(Object.keys(values).map((name) => [name, name]));
      queries.set(adapter, (query = build(db, names as Values).compile()));
    }
    const parameters = query.parameters.map((name) => values[name as keyof Values]);
    const { sql, query: node, queryId } = query;
    return (await db.executeQuery<Row>({ sql, query: node, queryId, parameters })).rows;
  };
}
