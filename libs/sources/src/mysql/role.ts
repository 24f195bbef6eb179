import type { Access, Leak, Role, Run } from '../server/engine';
import { mysqlLiteral } from '../server/statement';
import { quote } from './survey';

const GLOBAL_DANGER = /^GRANT (?:[^`'\n]*, )?(ALL PRIVILEGES|FILE|SUPER)\b[^`'\n]* ON \*\.\* TO /m;

/** The grants of active roles are listed too, and a statement cannot switch to another role. */
export async function mysqlRole(run: Run): Promise<Role> {
  const name = String((await run({ sql: 'SELECT CURRENT_USER()' })).rows[0]![0]);
  const grants = (await run({ sql: 'SHOW GRANTS' })).rows.join('\n');
  const privilege = GLOBAL_DANGER.exec(grants)?.[1];
  return { name, grants, danger: privilege && `has ${privilege} on *.*` };
}

function keepColumns({ relation, keep }: Leak, account: string): string[] {
  if (keep.length === 0) return [];
  return [`GRANT SELECT (${keep.map(quote).join(', ')}) ON ${relation.path} TO ${account};`];
}

/** No privilege can be taken from a grant on a whole database, so one with a leak is granted by table. */
function grantSchema(schema: string, { leaks, relations }: Access, account: string): string[] {
  const inside = leaks.filter(({ relation }) => relation.schema === schema);
  const leaking = new Set(inside.map(({ relation }) => relation));
  const grant = (target: string): string => `GRANT SELECT, SHOW VIEW ON ${target} TO ${account};`;
  if (inside.length === 0) return [grant(`${quote(schema)}.*`)];
  return [
    ...relations
      .filter((it) => it.schema === schema && !leaking.has(it))
      .map((it) => grant(it.path)),
    ...inside.flatMap((leak) => keepColumns(leak, account)),
  ];
}

export function safeMysqlRole(access: Access): string[] {
  const account = "'hintgate_reader'@'%'";
  return [
    `CREATE USER ${account} IDENTIFIED BY 'choose-a-password';`,
    ...access.schemas.flatMap((schema) => grantSchema(schema, access, account)),
  ];
}

const READS_ONLY = /^GRANT (?:USAGE|SELECT|SHOW VIEW|EXECUTE|\(.*?\)|[, ])+ ON /;

/** An account that can write is most likely an application's, and a role has other members: both stay as they are. */
export function mendMysqlRole({ name, grants = '' }: Role, access: Access): string[] | undefined {
  const lines = grants.split('\n');
  if (!lines.every((line) => READS_ONLY.test(line) && !line.endsWith(' TO PUBLIC')))
    return undefined;
  const at = name.lastIndexOf('@');
  const account = `${mysqlLiteral(name.slice(0, at))}@${mysqlLiteral(name.slice(at + 1))}`;
  return [
    `REVOKE ALL PRIVILEGES, GRANT OPTION FROM ${account};`,
    ...access.schemas.flatMap((schema) => grantSchema(schema, access, account)),
  ];
}
