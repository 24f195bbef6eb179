import type { Probe, Run } from '../server/engine';

const COUNTERS = `alter_db alter_function alter_table create_db
  create_function create_index create_table create_view drop_db drop_function
  drop_index drop_role drop_table drop_user drop_view rename_table rename_user grant
  grant_role grant_roles revoke revoke_all revoke_role revoke_roles flush alter_user
  alter_user_default_role`
  .split(/\s+/)
  .map((statement) => `'Com_${statement}'`);

const STATUS = `SHOW GLOBAL STATUS
  WHERE Variable_name IN ('Threads_running', 'Uptime', ${COUNTERS.join(', ')})`;

// MySQL counts its idle event scheduler as running. MariaDB does not.
const SERVER = `SELECT @@read_only IN ('0', 'OFF'),
  @@event_scheduler = 'ON' AND VERSION() NOT LIKE '%MariaDB%'`;

const SEES_ALL_SESSIONS = /^GRANT (?:[^`'\n]*, )?(?:ALL PRIVILEGES|PROCESS)\b[^`'\n]* ON \*\.\* /m;

// MariaDB calls a session busy when it could not get at its statement.
const STATEMENTS = `SELECT coalesce(LEFT(INFO, 1000), '') FROM information_schema.PROCESSLIST
  WHERE INFO IS NOT NULL OR COMMAND IN ('Busy', 'Killed')`;

const LEAVES_CATALOGUE_ALONE =
  /^(?:[\s(]|\/\*(?!M?!)(?:[^*]|\*(?!\/))*\*\/)*(?:select|with|insert|update|delete|replace|show|commit|rollback)\b/i;

/** Uptime has whole seconds, and takes a moment to arrive. */
const CLOCK_SLACK_S = 2;

/**
 * The server has no version of its catalogue, but it counts the statements that could change it.
 * It counts them as they start, so the counts become a mark only once those statements are known
 * to have ended. From then on they hold under any load of reads and writes.
 */
export function mysqlProbe(): (run: Run) => Promise<Probe> {
  let settled: string | undefined;
  let startedAt = 0;

  async function look(run: Run): Promise<{ counts: string; running: number }> {
    const { rows } = await run({ sql: STATUS });
    const status = Object.fromEntries(rows) as Record<string, string>;
    const { Threads_running: running, Uptime: uptime, ...counts } = status;
    // A restart sets the counts back.
    const start = Date.now() / 1000 - Number(uptime);
    if (Math.abs(start - startedAt) > CLOCK_SLACK_S) startedAt = start;
    return { counts: `${startedAt} ${Object.values(counts).join()}`, running: Number(running) };
  }

  async function haveEnded(run: Run, counts: string): Promise<boolean> {
    if (SEES_ALL_SESSIONS.test((await run({ sql: 'SHOW GRANTS' })).rows.join('\n'))) {
      const { rows } = await run({ sql: STATEMENTS });
      return rows.every(([statement]) => LEAVES_CATALOGUE_ALONE.test(String(statement)));
    }
    // What a replica applies is not among its running statements.
    const [isPrimary, background] = (await run({ sql: SERVER })).rows[0]!;
    const again = await look(run);
    return Boolean(isPrimary) && again.counts === counts && again.running <= 1 + Number(background);
  }

  return async (run) => {
    const { counts } = await look(run);
    if (counts !== settled) settled = (await haveEnded(run, counts)) ? counts : undefined;
    return { mark: settled ?? null, commits: null };
  };
}
