import type mysql from 'mysql2';

/**
 * How a server keeps a statement from writing. MySQL and MariaDB obey a setting of the session.
 * TiDB refuses that setting and Vitess ignores it, so there each statement of a caller runs in a
 * transaction that is rolled back. Unless that is `enforced` as read-only, the role must not write.
 */
export type ReadOnlyGuard =
  | { by: 'setting'; enforced: true }
  | { by: 'transaction'; begin: string; enforced: boolean };

/** The bit of a reply's status by which the server says that its open transaction is read-only. */
const IN_READ_ONLY_TRANSACTION = 0x2000;

const BEGIN = 'START TRANSACTION';
const BEGIN_READ_ONLY = 'START TRANSACTION READ ONLY';

/** Goes by what the server does, since its version string can be anything. */
export async function findReadOnlyGuard(
  connection: mysql.Connection,
  setting: string,
): Promise<ReadOnlyGuard> {
  const statusAfter = (sql: string): Promise<number | undefined> =>
    connection
      .promise()
      .query<mysql.ResultSetHeader>(sql)
      .then(
        ([{ serverStatus }]) => serverStatus,
        (error: mysql.QueryError) => (error.sqlState ? undefined : Promise.reject(error)),
      );
  /** Undefined if the server refuses the statement. */
  const beginsReadOnly = async (begin: string): Promise<boolean | undefined> => {
    const status = await statusAfter(begin);
    await statusAfter('ROLLBACK');
    return status === undefined ? undefined : (status & IN_READ_ONLY_TRANSACTION) !== 0;
  };

  if ((await statusAfter(`SET ${setting}`)) !== undefined && (await beginsReadOnly(BEGIN)))
    return { by: 'setting', enforced: true };
  const enforced = await beginsReadOnly(BEGIN_READ_ONLY);
  const begin = enforced === undefined ? BEGIN : BEGIN_READ_ONLY;
  return { by: 'transaction', begin, enforced: enforced ?? false };
}
