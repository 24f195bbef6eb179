import type mysql from 'mysql2';
import type { MysqlAddress } from '@hintgate/connect/mysql/address';
import { Routes } from '@hintgate/connect/routes';
import { groupBy } from '@hintgate/text/group-by';
import { MYSQL } from '@hintgate/sql/dialects';
import type { Engine, EngineContext, Fault, Relation, Run } from '../server/engine';
import { connectionOptions, nextTry } from './connection';
import { readDigests } from './past-statements';
import { mendMysqlRole, mysqlRole, safeMysqlRole } from './role';
import { isFatal, MysqlSession } from './session';
import { mysqlLiteral, mysqlStatements } from './statements';
import { pathOf, quote, surveyMysql } from './survey';
import { mysqlProbe } from './version';

/** Error numbers, which MySQL and MariaDB share but for the timeouts. */
const LOGIN = [1044, 1045, 1049, 1129, 1130, 1251, 1698, 1820, 1862, 3118, 3159, 4151];
const NO_SESSION = [1040, 1203, 1226, 1927];
const TIMEOUT = [1205, 1317, 1969, 3024];

function fault(error: Error, database: string): Fault {
  const { errno = 0, message } = error as mysql.QueryError;
  const name = /'(.*?)'(?: |$)/s.exec(message)?.[1] ?? '';
  const local = (table: string): string =>
    table.startsWith(`${database}.`) ? table.slice(database.length + 1) : table;
  if (LOGIN.includes(errno)) return { kind: 'login' };
  if (TIMEOUT.includes(errno)) return { kind: 'timeout' };
  if (NO_SESSION.includes(errno) || isFatal(error as mysql.QueryError))
    return { kind: 'connection' };
  if (errno === 1146 || errno === 1109) return { kind: 'unknown_table', name: local(name) };
  if (errno === 1046)
    return {
      kind: 'bad_sql',
      advice: 'Name each table with its database, as the schema hint does.',
    };
  if (errno === 1054) return { kind: 'unknown_column', name };
  if (errno === 1792 || /^(?:INSERT|UPDATE|DELETE|SELECT with locking)/.test(message)) {
    return { kind: 'write' };
  }
  if (errno === 1142) {
    const table = /for table (.*)$/s.exec(message)?.[1]?.replace(/['`]/g, '');
    return { kind: 'denied', table: table && local(table) };
  }
  if ([1143, 1227, 1345, 1370].includes(errno)) return { kind: 'denied' };
  return { kind: 'bad_sql' };
}

async function statistics(run: Run, relations: Relation[]): Promise<(number | null)[]> {
  const counts = new Map<string, number | null>();
  for (const [schema, tables] of groupBy(relations, (relation) => relation.schema)) {
    const names = tables.map(({ bareName }) => mysqlLiteral(bareName));
    const { rows } = await run({
      sql: `SELECT TABLE_NAME, TABLE_ROWS FROM information_schema.TABLES
        WHERE TABLE_SCHEMA = ${mysqlLiteral(schema)} AND TABLE_NAME IN (${names.join(', ')})`,
    });
    for (const [name, count] of rows)
      counts.set(pathOf(schema, String(name)), count as number | null);
  }
  return relations.map(({ id }) => counts.get(id) ?? null);
}

export function mysqlEngine({ address, folder, timeoutMs }: EngineContext<MysqlAddress>): Engine {
  const routes = new Routes(address, nextTry);
  let enforcesReadOnly = true;
  return {
    dialect: MYSQL,
    statements: mysqlStatements,
    defaultSchema: address.database,
    schemasShownByDefault: address.database ? [address.database] : undefined,
    surveysOnlyWhatIsGranted: true,
    tracingAdvice: 'A view is traced only if the role has SHOW VIEW on it and can see its tables.',
    async connect() {
      const session = await routes.connect((route) =>
        MysqlSession.connect(connectionOptions(address, route, folder), timeoutMs),
      );
      enforcesReadOnly &&= session.guard.enforced;
      return session;
    },
    weakness: () => routes.weakness,
    probe: mysqlProbe(),
    survey: (run, schemas) => surveyMysql(run, address.database, schemas),
    role: (run) => mysqlRole(run, () => enforcesReadOnly),
    safeRole: safeMysqlRole,
    mend: async (_run, role, access) => mendMysqlRole(role, access),
    statistics,
    pastStatements: (run) => readDigests(run, address.database),
    textStart: (column, length) => `LEFT(${column}, ${length})`,
    binaryStart: (column, length) =>
      `CONCAT(LENGTH(${column}), ':', HEX(LEFT(CAST(${column} AS BINARY), ${length})))`,
    quote,
    fault: (error) => fault(error, address.database),
  };
}
