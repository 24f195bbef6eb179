import { HintgateError, type Deadline, type Rows, type Statement } from '@hintgate/protocol';
import { RowCollector } from '../database/rows';
import { statementError } from './faults';
import type { Layouts } from './layouts';
import { dangerousRole, leakingRole } from './refusals';
import type { Server } from './server';
import { MAX_FETCHED_BYTES, RoleChanged, type Fetched, type Role } from './session';
import { untrustedStatement } from './statement';

/** Each statement also carries a quick check of the role, which notices most changes at once. */
const AUDIT_LASTS_MS = 1000;

function rowsOf({ columns, rows, stoppedAt }: Fetched, maxRows: number): Rows {
  const collector = new RowCollector(maxRows);
  const allFit = rows.every((row) => collector.add(row));
  const result = collector.result(columns);
  if (stoppedAt) result.truncated = true;
  if (stoppedAt === 'bytes' && allFit) {
    (result.notes ??= []).push(
      `Fetching stopped after ${rows.length} rows, at the cap of ${MAX_FETCHED_BYTES} bytes. Select fewer or shorter columns.`,
    );
  }
  return result;
}

/** Runs callers' statements, for as long as the role is one that they can safely be given. */
export class Queries {
  readonly #audit: (deadline: Deadline) => Promise<Role>;
  #lastAudit: { role: Role; validUntil: number } | undefined;

  constructor(
    private readonly server: Server,
    private readonly layouts: Layouts,
    private readonly hidesAnything: boolean,
  ) {
    this.#audit = server.shared((run) => server.engine.role(run));
  }

  async run(statement: Statement, deadline: Deadline): Promise<Rows> {
    const untrusted = await untrustedStatement(statement, this.server.engine);
    for (;;) {
      const audited = statement.configured ? undefined : await this.#safeRole(deadline);
      if (this.hidesAnything) await this.#refuseLeaks(deadline);
      try {
        return rowsOf(
          await this.server.pool.run({ ...untrusted, audited }, deadline),
          statement.maxRows,
        );
      } catch (error) {
        if (!(error instanceof RoleChanged))
          throw await this.#explain(statement, error as Error, deadline);
        this.#lastAudit = undefined;
      }
    }
  }

  /** Why callers' statements would be refused now, if they would. */
  async refusal(deadline: Deadline): Promise<string | undefined> {
    try {
      await this.#safeRole(deadline);
      if (this.hidesAnything) await this.#refuseLeaks(deadline);
      return undefined;
    } catch (error) {
      if (error instanceof HintgateError && error.reason === 'unsafe_role') return error.message;
      throw error;
    }
  }

  /** Throws if the role can do more than a read-only transaction prevents. */
  async #safeRole(deadline: Deadline): Promise<Role> {
    if (this.#lastAudit && performance.now() < this.#lastAudit.validUntil)
      return this.#lastAudit.role;
    const role = await this.#audit(deadline);
    if (role.danger) {
      const { access } = await this.layouts.current(deadline);
      throw dangerousRole(this.server.name, role, this.server.engine.safeRole(role, access));
    }
    this.#lastAudit = { role, validUntil: performance.now() + AUDIT_LASTS_MS };
    return role;
  }

  async #refuseLeaks(deadline: Deadline): Promise<void> {
    const { access } = await this.layouts.current(deadline);
    if (access.leaks.length === 0 && access.definers.length === 0) return;
    const { name, engine } = this.server;
    throw await this.server.read(deadline, (run) => leakingRole(name, engine, run, access));
  }

  async #explain({ sql }: Statement, error: Error, deadline: Deadline): Promise<HintgateError> {
    if (error instanceof HintgateError) return error;
    const { engine } = this.server;
    const own = await statementError(sql, engine.dialect, engine.fault(error), error, () =>
      this.layouts.current(deadline),
    );
    return own ?? this.server.errorOf(error);
  }
}
