import type { PastStatements } from '@hintgate/protocol';
import pg from 'pg';
import type { Run } from '../server/engine';
import { countedIn, MOST_COUNTED, noStatistics } from '../server/past-statements';
import { quote } from './survey';

const INSTALLED = `
  SELECT nspname, pg_has_role('pg_read_all_stats', 'USAGE')
  FROM pg_extension JOIN pg_namespace n ON n.oid = extnamespace WHERE extname = 'pg_stat_statements'`;

const SET_UP =
  'Add pg_stat_statements to shared_preload_libraries, restart the server, and run CREATE EXTENSION pg_stat_statements in this database.';
const ONLY_OWN =
  "This role is shown only its own statements. To read everyone's, import with a role that has pg_read_all_stats.";

export async function readPgStatStatements(run: Run): Promise<PastStatements> {
  const [[schema, seesAll] = []] = (await run({ sql: INSTALLED })).rows;
  if (schema === undefined)
    throw noStatistics(`This database has no pg_stat_statements. ${SET_UP}`);
  // The statements of other roles have no id where their text is withheld.
  const sql = `SELECT query, sum(calls)::int8 FROM ${quote(String(schema))}.pg_stat_statements
    WHERE dbid = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND queryid IS NOT NULL AND query IS NOT NULL
    GROUP BY 1 ORDER BY 2 DESC LIMIT ${MOST_COUNTED}`;
  const fetched = await run({ sql }).catch((error: unknown) => {
    const code = error instanceof pg.DatabaseError && error.code;
    if (code === '55000')
      throw noStatistics(`The server has not loaded pg_stat_statements. ${SET_UP}`);
    if (code !== '42501') throw error;
    throw noStatistics(
      `This role may not read pg_stat_statements. It needs SELECT on that view, and USAGE on the schema ${String(schema)}.`,
    );
  });
  return { statements: countedIn(fetched), note: seesAll === true ? undefined : ONLY_OWN };
}
