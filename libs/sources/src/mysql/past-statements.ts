import type { PastStatements } from '@hintgate/protocol';
import type mysql from 'mysql2';
import type { Run } from '../server/engine';
import { countedIn, MOST_COUNTED, noStatistics } from '../server/past-statements';
import { mysqlLiteral } from './statements';

const DIGESTS = 'performance_schema.events_statements_summary_by_digest';
const DENIED = [1044, 1142];

/** A digest's text has no literals. MySQL also keeps a sample that has them, which is not read. */
export async function readDigests(run: Run, database: string): Promise<PastStatements> {
  const [[isOn] = []] = (await run({ sql: 'SELECT @@performance_schema' })).rows;
  if (!Number(isOn))
    throw noStatistics('The server keeps no digests. Set performance_schema = ON, and restart it.');
  // Under another default database, the same names are other tables.
  const sql = `SELECT DIGEST_TEXT, COUNT_STAR - SUM_ERRORS FROM ${DIGESTS}
    WHERE DIGEST_TEXT IS NOT NULL AND COUNT_STAR > SUM_ERRORS
      ${database && `AND (SCHEMA_NAME = ${mysqlLiteral(database)} OR SCHEMA_NAME IS NULL)`}
    ORDER BY COUNT_STAR DESC LIMIT ${MOST_COUNTED}`;
  const fetched = await run({ sql }).catch((error: mysql.QueryError) => {
    if (!DENIED.includes(error.errno ?? 0)) throw error;
    throw noStatistics(
      `This role may not read the server's digests. It needs SELECT on ${DIGESTS}.`,
    );
  });
  return { statements: countedIn(fetched) };
}
