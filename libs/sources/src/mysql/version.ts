import type { Probe, Run } from '../server/engine';

const COUNTERS = `alter_db alter_function alter_table create_db create_function create_index
  create_table create_view drop_db drop_function drop_index drop_role drop_table drop_user
  drop_view rename_table rename_user grant grant_role grant_roles revoke revoke_all revoke_role
  revoke_roles flush alter_user alter_user_default_role`
  .split(/\s+/)
  .map((statement) => `'Com_${statement}'`);

const STATUS = `SHOW GLOBAL STATUS WHERE Variable_name IN ('Threads_running', ${COUNTERS.join(', ')})`;

// MySQL counts its idle event scheduler as running. MariaDB does not.
const SERVER = `SELECT @@read_only IN ('0', 'OFF'),
  @@event_scheduler = 'ON' AND VERSION() NOT LIKE '%MariaDB%'`;

/**
 * The server has no version of its catalogue, but it counts the statements that could change it.
 * It counts them as they start, so the counts become a mark only once they have been seen with
 * nothing else running. From then on they hold under any load of reads and writes.
 */
export function mysqlProbe(): (run: Run, opened: () => number) => Promise<Probe> {
  let settled: string | undefined;
  const look = async (run: Run, opened: () => number): Promise<[string, number]> => {
    const { rows } = await run({ sql: STATUS });
    const running = rows.find(([name]) => name === 'Threads_running');
    // A restart sets the counts back, and shows in the need for a new session.
    return [`${opened()} ${rows.filter((row) => row !== running).join()}`, Number(running?.[1])];
  };
  return async (run, opened) => {
    const [seen] = await look(run, opened);
    if (seen === settled) return { mark: seen, commits: null };
    // What a replica applies is not among its running statements.
    const [isPrimary, background] = (await run({ sql: SERVER })).rows[0]!;
    const [again, running] = await look(run, opened);
    settled = isPrimary && again === seen && running <= 1 + Number(background) ? seen : undefined;
    return { mark: settled ?? null, commits: null };
  };
}
