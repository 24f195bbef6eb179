import type { Probe, Run } from '../server/engine';

/** A standby's snapshot omits running transactions, so its place in the log is added. */
const COMMITS = `concat_ws('/', txid_current_snapshot(), pg_last_wal_replay_lsn(),
  extract(epoch FROM pg_postmaster_start_time()))`;

/** Built-in objects have lower ids than this. */
const FIRST_USER_OID = 16384;

const lasting = (column: string): string =>
  `${column} >= ${FIRST_USER_OID} AND ${column} NOT IN (SELECT oid FROM temporary)`;

/** Each catalogue that a survey depends on. Temporary tables come and go, and do not count. */
const CATALOGUES = [
  `pg_class WHERE ${lasting('oid')}`,
  `pg_attribute WHERE attnum > 0 AND ${lasting('attrelid')}`,
  `pg_attrdef WHERE ${lasting('adrelid')}`,
  `pg_constraint WHERE ${lasting('conrelid')}`,
  `pg_index WHERE ${lasting('indrelid')}`,
  `pg_rewrite WHERE ${lasting('ev_class')}`,
  `pg_description WHERE objoid >= ${FIRST_USER_OID}`,
  `pg_proc WHERE oid >= ${FIRST_USER_OID}`,
  `pg_type WHERE oid >= ${FIRST_USER_OID} AND typtype IN ('e', 'd')`,
  `pg_namespace WHERE nspname !~ '^pg_'`,
  'pg_enum',
  'pg_inherits',
  'pg_auth_members',
];

// Any change to a catalogue's row gives it a new xmin. Vacuuming and analysing leave it alone.
const stamps = CATALOGUES.map(
  (rows) => `(SELECT count(*) || ':' || coalesce(sum(hashtext(xmin::text)), 0) FROM ${rows})`,
);

const FINGERPRINT = `
  WITH temporary AS (SELECT oid FROM pg_class WHERE relpersistence = 't')
  SELECT ${COMMITS}, concat_ws(' ', ${stamps.join(', ')},
    (SELECT concat(rolsuper, rolinherit, rolbypassrls) FROM pg_roles WHERE rolname = current_user))`;

/** The catalogues are looked at only if something was committed since they last were. */
export function postgresProbe(): (run: Run) => Promise<Probe> {
  let last: Probe | undefined;
  return async (run) => {
    const quick = last && (await run({ sql: `SELECT ${COMMITS}`, keptAs: 'commits' }));
    if (last && last.commits === quick?.rows[0]![0]) return last;
    const { rows } = await run({ sql: FINGERPRINT, keptAs: 'fingerprint' });
    const [commits, mark] = rows[0] as [string, string];
    return (last = { commits, mark });
  };
}
