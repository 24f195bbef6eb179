import type { Access, Leak, Run } from '../server/engine';
import { REACHES_FILES, type Role } from '../server/session';
import { mysqlLiteral } from './statements';
import { quote } from './survey';

const GLOBAL_DANGER = /^GRANT (?:[^`'\n]*, ?)?(ALL PRIVILEGES|FILE|SUPER)\b[^`'\n]* ON \*\.\* TO /m;

const READING = /^(?:USAGE|SELECT|SHOW VIEW|SHOW DATABASES|PROCESS)$/;

/** The first privilege that is for more than reading. A line with no ON grants a role. */
function writingPrivilege(grants: string): string | undefined {
  return [...grants.matchAll(/^GRANT (.*?) ON /gm)]
    .flatMap(([, list = '']) => list.replace(/\([^)]*\)/g, '').split(','))
    .map((privilege) => privilege.trim().toUpperCase())
    .find((privilege) => !READING.test(privilege));
}

function dangerOf(grants: string, enforcesReadOnly: boolean): string | undefined {
  const global = GLOBAL_DANGER.exec(grants)?.[1];
  if (global) return `has ${global} on *.* ${REACHES_FILES}`;
  const writing = enforcesReadOnly ? undefined : writingPrivilege(grants);
  return writing && `has ${writing}, and this server does not enforce read-only transactions`;
}

/** The grants of active roles are listed too, and a statement cannot switch to another role. */
export async function mysqlRole(run: Run, enforcesReadOnly: () => boolean): Promise<Role> {
  const name = String((await run({ sql: 'SELECT CURRENT_USER()' })).rows[0]![0]);
  const grants = (await run({ sql: 'SHOW GRANTS' })).rows.join('\n');
  return { name, grants, danger: dangerOf(grants, enforcesReadOnly()) };
}

function grantColumns(path: string, columns: string[], account: string): string[] {
  if (columns.length === 0) return [];
  return [`GRANT SELECT (${columns.map(quote).join(', ')}) ON ${path} TO ${account};`];
}

/** No privilege can be taken from a grant on a whole database, so one with a leak is granted by table. */
function grantSchema(schema: string, access: Access, { grants = '' }: Role, to: string): string[] {
  const kept = new Map(access.leaks.map(({ relation, keep }) => [relation, keep]));
  const relations = access.relations.filter((relation) => relation.schema === schema);
  // Such a table may have hidden columns that the present role is not even shown.
  for (const relation of relations) {
    const byColumn = grants.includes(`) ON ${relation.path} TO `);
    if (byColumn && !kept.has(relation)) kept.set(relation, [...relation.reachable]);
  }
  const whole = (target: string): string[] => [`GRANT SELECT, SHOW VIEW ON ${target} TO ${to};`];
  if (!access.hidesAnything) return whole(`${quote(schema)}.*`);
  return relations.flatMap((relation) => {
    const columns = kept.get(relation);
    return columns ? grantColumns(relation.path, columns, to) : whole(relation.path);
  });
}

export function safeMysqlRole(role: Role, access: Access): string[] {
  const account = "'hintgate_reader'@'%'";
  return [
    `CREATE USER ${account} IDENTIFIED BY 'choose-a-password';`,
    ...access.schemas.flatMap((schema) => grantSchema(schema, access, role, account)),
  ];
}

const OWN_READING =
  /^GRANT (?:(?:USAGE|PROCESS) ON|(?:SELECT|SHOW VIEW|EXECUTE|\([^)]*\)|[, ])+ ON (?:FUNCTION )?`.* TO `.*`@)/;

/** An account that can write is most likely an application's, and a role has other members: both stay as they are. */
export function mendMysqlRole(role: Role, access: Access): string[] | undefined {
  const { name, grants = '' } = role;
  if (!grants.split('\n').every((line) => OWN_READING.test(line))) return undefined;
  const at = name.lastIndexOf('@');
  const account = `${mysqlLiteral(name.slice(0, at))}@${mysqlLiteral(name.slice(at + 1))}`;
  const isGranted = (target: string): boolean => grants.includes(` ON ${target} TO `);
  const schemaOf = ({ relation }: Leak): string => `${quote(relation.schema)}.*`;
  const functions = access.definers.map((path) => `FUNCTION ${path}`);
  const paths = access.leaks.map(({ relation }) => relation.path);
  const wide = access.leaks.filter((leak) => isGranted(schemaOf(leak)));
  const narrow = access.leaks.filter((leak) => !isGranted(schemaOf(leak)));
  // The rest come by a wildcard, which cannot be revoked by name.
  if (![...functions, ...narrow.map(({ relation }) => relation.path)].every(isGranted))
    return undefined;
  const revoked = new Set([...wide.map(schemaOf), ...paths.filter(isGranted), ...functions]);
  const schemas = new Set(wide.map(({ relation }) => relation.schema));
  return [
    ...[...revoked].map((target) => `REVOKE ALL PRIVILEGES ON ${target} FROM ${account};`),
    ...[...schemas].flatMap((schema) => grantSchema(schema, access, role, account)),
    ...narrow.flatMap(({ relation, keep }) => grantColumns(relation.path, keep, account)),
  ];
}
