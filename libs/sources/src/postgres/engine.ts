import type { PostgresAddress } from '@hintgate/connect/postgres/address';
import { LoginRefused, PostgresRoutes } from '@hintgate/connect/postgres/client';
import pg from 'pg';
import { POSTGRES } from '@hintgate/sql/dialects';
import type { Engine, EngineContext, Fault } from '../server/engine';
import { Frame } from './frame';
import { readPgStatStatements } from './past-statements';
import { mendPostgresRole, postgresRole, safePostgresRole } from './role';
import { postgresSessions } from './session';
import { postgresStatements } from './statements';
import { quote, surveyPostgres } from './survey';
import { postgresProbe } from './version';

// None of this takes a lock, or reads a table. A partitioned table is the sum of its leaves.
const STATISTICS = `
  WITH RECURSIVE tree(root, member) AS (
    SELECT root, root FROM unnest($1::oid[]) AS root
    UNION SELECT root, inhrelid FROM tree JOIN pg_inherits ON inhparent = member)
  SELECT root, sum(greatest(reltuples, pg_stat_get_live_tuples(member), 0)::int8)::int8
  FROM tree JOIN pg_class c ON c.oid = member AND relkind <> 'p' GROUP BY root`;

function fault(error: Error): Fault {
  if (error instanceof LoginRefused) return { kind: 'login' };
  if (!(error instanceof pg.DatabaseError)) return { kind: 'connection' };
  const { code = '', message, hint, severity } = error;
  const name = (/"(.*)"/s.exec(message) ?? /(\S+\.\S+)/.exec(message))?.[1];
  if (/^(?:28|3D)/.test(code)) return { kind: 'login' };
  if (severity === 'FATAL' || /^(?:57P|53300|08(?!P01))/.test(code)) return { kind: 'connection' };
  if (code === '42P01' && name && !message.includes('FROM')) return { kind: 'unknown_table', name };
  if (code === '42703' && name) return { kind: 'unknown_column', name };
  if (code === '42501') return { kind: 'denied' };
  if (code === '57014') return { kind: 'timeout' };
  if (code.startsWith('25') || /data-modifying/.test(message)) return { kind: 'write' };
  if (code === '42P18')
    return { kind: 'bad_sql', advice: 'Give it a type, as in CAST(:name AS text).' };
  return { kind: 'bad_sql', advice: hint };
}

export function postgresEngine({
  address,
  folder,
  timeoutMs,
}: EngineContext<PostgresAddress>): Engine {
  const routes = new PostgresRoutes(address, folder);
  return {
    dialect: POSTGRES,
    statements: postgresStatements,
    defaultSchema: 'public',
    schemasShownByDefault: undefined,
    connect: postgresSessions(routes, new Frame(timeoutMs, address.settings)),
    weakness: () => routes.weakness,
    probe: postgresProbe(),
    survey: surveyPostgres,
    role: postgresRole,
    pastStatements: readPgStatStatements,
    safeRole: (_role, access) => safePostgresRole(address.database, access),
    mend: mendPostgresRole,
    async statistics(run, relations) {
      const ids = relations.map(({ id }) => id);
      const { rows } = await run({ sql: STATISTICS, params: [`{${ids.join(',')}}`] });
      const counts = new Map(rows.map(([id, count]) => [String(id), Number(count)]));
      return ids.map((id) => counts.get(id) ?? null);
    },
    textStart: (column, length) => `substr(${column}::text, 1, ${length})`,
    binaryStart: (column, length) =>
      `length(${column}) || ':' || encode(substr(${column}, 1, ${length}), 'hex')`,
    quote,
    fault,
  };
}
