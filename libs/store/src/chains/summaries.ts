import type { Entry, Summary } from '@hintgate/protocol';
import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import { prepared } from '../prepared';
import { holds, type Path } from './paths';
import type { ChainTables, Db } from './tables';
import { changedMeanwhile } from './versions';

/** A window chooses among this many summaries, those that reach furthest. */
const CONSIDERED = 100;

const COLUMNS = ['chain', 'id', 'first_position', 'last_position', 'path', 'outline'] as const;

type Row = Pick<ChainTables['chain_summaries'], (typeof COLUMNS)[number]>;

const isSummary =
  (chain: number, id: string) =>
  (builder: ExpressionBuilder<ChainTables, 'chain_summaries'>): Expression<SqlBool> =>
    builder.and({ chain, id });

const summaryOf = ({ id, first_position, last_position, outline }: Row): Summary => ({
  ...(JSON.parse(outline) as Summary),
  id,
  first: first_position,
  last: last_position,
});

const outlineOf = ({ from, to, tokens, needs }: Summary): string =>
  JSON.stringify({ from, to, tokens, needs });

/** A path that has the last object of a range has all of it. */
function liesOn(path: Path, row: Row): boolean {
  const [chain, firstSeq, count] = (JSON.parse(row.path) as Path).at(-1)!;
  return holds(path, { chain, seq: firstSeq + count - 1 });
}

const furthestRows = prepared((db: Db, { chain }: { chain: number }) =>
  db
    .selectFrom('chain_summaries')
    .select(COLUMNS)
    .where('chain', '=', chain)
    .orderBy('last_position', 'desc')
    .orderBy('first_position')
    .limit(CONSIDERED),
);

/** A chain's summaries of ranges on this path, those that reach furthest first. */
export async function summariesOn(db: Db, chain: number, path: Path): Promise<Summary[]> {
  return (await furthestRows(db, { chain })).filter((row) => liesOn(path, row)).map(summaryOf);
}

export async function summaryText(db: Db, chain: number, { id }: Summary): Promise<string> {
  const row = await db
    .selectFrom('chain_summaries')
    .select('text')
    .where(isSummary(chain, id))
    .executeTakeFirst();
  if (!row) throw changedMeanwhile();
  return JSON.parse(row.text) as string;
}

/** `covered` holds the objects of its range. It replaces a summary of the same ones. */
export async function insertSummary(
  db: Db,
  { key: chain, family }: { key: number; family: number },
  summary: Summary,
  covered: Path,
  text: string,
): Promise<void> {
  const range = {
    chain,
    first_position: summary.first,
    last_position: summary.last,
    path: JSON.stringify(covered),
  };
  await db
    .deleteFrom('chain_summaries')
    .where((builder) => builder.and(range))
    .execute();
  await db
    .insertInto('chain_summaries')
    .values({
      ...range,
      id: summary.id,
      family,
      outline: outlineOf(summary),
      text: JSON.stringify(text),
    })
    .execute();
}

/**
 * Gives each summary that covers this object, in one chain or a whole family, to `revise`, and
 * stores what that returns in its place. Without a result, the summary is destroyed.
 */
export async function reviseSummaries(
  db: Db,
  owner: { chain: number } | { family?: number },
  entry: Entry,
  revise: (summary: Summary) => Summary | undefined,
): Promise<void> {
  const rows = await db
    .selectFrom('chain_summaries')
    .select(COLUMNS)
    .where((builder) => builder.and(owner))
    .where('last_position', '>=', entry.position)
    .where('first_position', '<=', entry.position)
    .execute();
  for (const row of rows.filter(({ path }) => holds(JSON.parse(path) as Path, entry))) {
    const revised = revise(summaryOf(row));
    const isRow = isSummary(row.chain, row.id);
    if (revised) {
      const outline = outlineOf(revised);
      await db.updateTable('chain_summaries').set({ outline }).where(isRow).execute();
    } else {
      await db.deleteFrom('chain_summaries').where(isRow).execute();
    }
  }
}

/** A fork has its own copies, since what either chain hides later must not reach the other. */
export async function copySummaries(
  db: Db,
  from: number,
  to: number,
  summaries: Summary[],
): Promise<void> {
  for (const { id } of summaries) {
    const row = await db
      .selectFrom('chain_summaries')
      .selectAll()
      .where(isSummary(from, id))
      .executeTakeFirstOrThrow();
    await db
      .insertInto('chain_summaries')
      .values({ ...row, chain: to })
      .execute();
  }
}
