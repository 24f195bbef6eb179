import { randomUUID } from 'node:crypto';
import { namePatterns } from '@hintgate/masking/mask-patterns';
import { findUnmatched, hasWildcard, type Unmatched } from '../database/unmatched';
import type { Access, Engine, Relation, Run } from './engine';

const spellingsOf = ({ schema, bareName }: Relation): string[] => [
  bareName,
  `${schema}.${bareName}`,
];

/** False where the server denies the statement, which says nothing of what exists. */
async function isReportedMissing(engine: Engine, run: Run, select: string): Promise<boolean> {
  try {
    await run({ sql: `${select} LIMIT 0` });
    return false;
  } catch (error) {
    const { kind } = engine.fault(error as Error);
    if (kind === 'connection' || kind === 'timeout' || kind === 'login') throw error;
    return kind === 'unknown_table' || kind === 'unknown_column';
  }
}

/** Where a survey lists only what the role may read, a name that it lacks may exist all the same. */
async function isSurelyMissing(
  pattern: string,
  { relations, schemas }: Access,
  engine: Engine,
  run: Run,
): Promise<boolean> {
  const parts = pattern
    .replace(/["`[\]]/g, '')
    .trim()
    .split('.');
  const owner = namePatterns([parts.slice(0, -1).join('.')]);
  const tables = relations.filter((relation) => owner.namesTable(spellingsOf(relation)));
  const first = parts[0] as string;
  const namesSchema = parts.length > 2 || relations.some(({ schema }) => schema === first);
  // A role is told that a table does not exist only if it may read the whole schema.
  const probes =
    tables.length > 0
      ? tables.map(({ path }) => `SELECT ${engine.quote(parts.at(-1) as string)} FROM ${path}`)
      : (namesSchema ? [first] : schemas).map(
          (schema) => `SELECT 1 FROM ${engine.quote(schema)}.${engine.quote(randomUUID())}`,
        );
  for (const probe of probes) if (!(await isReportedMissing(engine, run, probe))) return false;
  return probes.length > 0;
}

/** The `hide` patterns that surely name nothing on the server, and those that may not. */
export async function unmatchedOnServer(
  hide: string[],
  access: Access,
  engine: Engine,
  run: Run,
): Promise<{ sure: Unmatched[]; doubtful: Unmatched[] }> {
  const tables = access.relations.map((relation) => ({
    spellings: spellingsOf(relation),
    columns: relation.table.columns.map(({ name }) => name),
  }));
  const unmatched = findUnmatched(hide, tables);
  if (!engine.surveysOnlyWhatIsGranted) return { sure: unmatched, doubtful: [] };
  const sure: Unmatched[] = [];
  for (const it of unmatched.filter(({ pattern }) => !hasWildcard(pattern))) {
    if (await isSurelyMissing(it.pattern, access, engine, run)) sure.push(it);
  }
  return { sure, doubtful: unmatched.filter((it) => !sure.includes(it)) };
}
