import { records, type Access, type Run } from '../server/engine';
import { REACHES_FILES, type Role } from '../server/session';
import { MY_ROLES } from './catalogue-sql';
import { quote } from './survey';

export const SERVER_ROLES = [
  'pg_read_server_files',
  'pg_write_server_files',
  'pg_execute_server_program',
];

const SERVER_FUNCTIONS = `'pg_read_file', 'pg_read_binary_file', 'pg_ls_dir', 'pg_stat_file',
  'lo_import', 'lo_export', 'dblink_connect_u'`;

/** Every role that it is a member of counts, since a statement can switch to one. */
const ROLE = `
  WITH mine AS (SELECT * FROM pg_roles WHERE oid IN (${MY_ROLES}))
  SELECT current_user AS name, coalesce(
    (SELECT 'is a superuser' FROM mine WHERE rolsuper AND rolname = current_user),
    (SELECT 'is a member of the superuser ' || min(rolname) FROM mine WHERE rolsuper),
    (SELECT 'is a member of ' || min(rolname) FROM mine WHERE rolname = ANY ($1)),
    (SELECT 'has the REPLICATION attribute' FROM mine WHERE rolreplication LIMIT 1),
    (SELECT 'may call ' || min(proname) FROM pg_proc p, mine
     WHERE proname IN (${SERVER_FUNCTIONS}) AND has_function_privilege(mine.oid, p.oid, 'EXECUTE'))
  ) AS danger`;

export async function postgresRole(run: Run): Promise<Role> {
  const params = [`{${SERVER_ROLES.join(',')}}`];
  const [row] = await records<{ name: string; danger: string | null }>(run, ROLE, params);
  return { name: row!.name, danger: row!.danger ? `${row!.danger} ${REACHES_FILES}` : undefined };
}

function closeLeaks({ leaks, definers }: Access, role: string): string[] {
  return [
    ...leaks.flatMap(({ relation: { path }, keep }) => [
      `REVOKE SELECT ON ${path} FROM ${role}, PUBLIC;`,
      ...(keep.length > 0
        ? [`GRANT SELECT (${keep.map(quote).join(', ')}) ON ${path} TO ${role};`]
        : []),
    ]),
    ...definers.map((name) => `REVOKE EXECUTE ON FUNCTION ${name} FROM ${role}, PUBLIC;`),
  ];
}

export function safePostgresRole(database: string, access: Access): string[] {
  const role = 'hintgate_reader';
  const schemas = access.schemas.map(quote).join(', ') || 'public';
  return [
    `CREATE ROLE ${role} LOGIN PASSWORD 'choose-a-password';`,
    `GRANT CONNECT ON DATABASE ${quote(database)} TO ${role};`,
    `GRANT USAGE ON SCHEMA ${schemas} TO ${role};`,
    `GRANT SELECT ON ALL TABLES IN SCHEMA ${schemas} TO ${role};`,
    ...closeLeaks(access, role),
  ];
}

const OWNED_OR_INHERITED = `
  SELECT FROM pg_class c, pg_roles mine
  WHERE c.oid = ANY ($1) AND mine.oid IN (${MY_ROLES}) AND (relowner = mine.oid
    OR (rolname <> current_user AND has_any_column_privilege(mine.oid, c.oid, 'SELECT')
      AND NOT has_any_column_privilege('public', c.oid, 'SELECT')))
  LIMIT 1`;

/** An owner is most likely an application's role, and a group has other members: both stay as they are. */
export async function mendPostgresRole(
  run: Run,
  role: Role,
  access: Access,
): Promise<string[] | undefined> {
  const ids = access.leaks.map(({ relation }) => relation.id);
  const { rows } = await run({ sql: OWNED_OR_INHERITED, params: [`{${ids.join(',')}}`] });
  return rows.length === 0 ? closeLeaks(access, quote(role.name)) : undefined;
}
