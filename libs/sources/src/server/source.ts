import {
  Deadline,
  HintgateError,
  sharedCheck,
  type Catalogue,
  type ColumnValues,
  type Database,
  type DatabaseVersion,
  type Logger,
  type Rows,
  type Source,
  type Statement,
  type Work,
} from '@hintgate/protocol';
import { RowCollector } from '../database/rows';
import { unknownTable } from '../database/unknown-names';
import { visibilityOf, type Visibility } from '../database/visibility';
import type { Address } from './address';
import type { Engine, Run } from './engine';
import { sourceError, statementError } from './faults';
import { layoutOf, type Layout } from './layout';
import { Pool } from './pool';
import { Reader } from './reading';
import { dangerousRole, leakingRole } from './refusals';
import { MAX_FETCHED_BYTES, RoleChanged, type Fetched, type Role } from './session';
import type { ServerSettings } from './settings';
import { callFor } from './statement';

/** How long an audit of the role, or a layout that only steers estimates and values, is reused. */
const RECENT_MS = 1000;

interface State {
  mark: string | null;
  commits: string | null;
  layout: Layout;
  at: number;
}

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

class ServerDatabase implements Database {
  readonly #visibility: Visibility;
  readonly #schemas: string[] | undefined;
  #state: State | undefined;
  #audit: { role: Role; at: number } | undefined;

  constructor(
    readonly name: string,
    readonly settings: ServerSettings,
    readonly address: Address,
    readonly engine: Engine,
    readonly pool: Pool,
    readonly log: Logger,
  ) {
    const isMysql = engine.dialect === 'mysql';
    this.#visibility = visibilityOf(settings, isMysql ? address.database : 'public');
    this.#schemas = settings.schemas ?? (isMysql ? [address.database] : undefined);
  }

  async version({ deadline }: Work): Promise<DatabaseVersion> {
    const { layout, commits } = await deadline.race(this.#refresh());
    return { schema: layout.catalogue.version, data: layout.followsCommits ? commits : null };
  }

  async catalogue({ deadline }: Work): Promise<Catalogue> {
    return (await this.#current(deadline)).catalogue;
  }

  async estimates(tables: string[], { deadline }: Work): Promise<(number | null)[]> {
    const { shown } = await this.#recent(tables, deadline);
    const relations = tables.map((table) => shown.get(table)?.relation);
    return this.#read(deadline, (reader) => reader.estimates(relations));
  }

  async sample(table: string, { deadline }: Work): Promise<Rows> {
    const { shown, visibility, catalogue } = await this.#current(deadline);
    const found = shown.get(table);
    if (!found) throw unknownTable(table, catalogue.tables);
    return this.#read(deadline, (reader) => reader.sample(found, visibility));
  }

  async values(table: string, { deadline }: Work): Promise<ColumnValues[]> {
    const { shown, visibility } = await this.#recent([table], deadline);
    const found = shown.get(table);
    return found ? this.#read(deadline, (reader) => reader.values(found, visibility)) : [];
  }

  async query(statement: Statement, work: Work): Promise<Rows> {
    const { deadline } = work;
    const call = callFor(statement, this.engine.dialect);
    for (;;) {
      if (!statement.configured)
        call.audited = this.#recentSafeRole() ?? (await this.#safeRole(deadline));
      if (this.#visibility.hidesAnything) await this.#refuseLeaks(deadline);
      try {
        return rowsOf(await this.pool.run(call, deadline), statement.maxRows);
      } catch (error) {
        if (!(error instanceof RoleChanged))
          throw await this.#blame(statement, error as Error, deadline);
        this.#audit = undefined;
      }
    }
  }

  readonly #refresh = this.#shared(async (run): Promise<State> => {
    const probe = await this.engine.probe(run, () => this.pool.opened);
    let layout = probe.mark !== null && probe.mark === this.#state?.mark && this.#state.layout;
    if (!layout) {
      // A view in any schema may lead to hidden data.
      const scope = this.#visibility.hidesAnything ? undefined : this.#schemas;
      const survey = await this.engine.survey(run, scope);
      layout = layoutOf(survey, this.#schemas, this.#visibility, this.engine.dialect);
      if (!this.#state) this.#warnOfEmptySchemas(layout);
    }
    return (this.#state = { ...probe, layout, at: performance.now() });
  });

  readonly #auditRole = this.#shared(async (run) => {
    const role = await this.engine.role(run);
    return (this.#audit = { role, at: performance.now() });
  });

  /** Such work has a deadline of its own, since the caller who started it may leave first. */
  #shared<Result>(check: (run: Run) => Promise<Result>): () => Promise<Result> {
    const expired = (ms: number): HintgateError =>
      new HintgateError(
        'timeout',
        'source_timeout',
        `Source "${this.name}" did not answer within its timeout_ms of ${ms}.`,
      );
    const once = (): Promise<Result> => {
      const deadline = new Deadline(this.settings.timeout_ms, expired);
      return this.#read(deadline, ({ run }) => check(run)).finally(() => deadline.release());
    };
    return sharedCheck<Result, void>(once, this.settings.timeout_ms);
  }

  #warnOfEmptySchemas({ shown, access }: Layout): void {
    const filled = new Set([...shown.values()].map(({ relation }) => relation.schema));
    const empty = access.schemas.filter((schema) => !filled.has(schema));
    if (shown.size > 0 && (empty.length === 0 || !this.settings.schemas)) return;
    this.log.warn(
      { source: this.name, schemas: empty },
      'No tables to show. Check "schemas", "include", and that the role has SELECT on them.',
    );
  }

  async #current(deadline: Deadline): Promise<Layout> {
    return (await deadline.race(this.#refresh())).layout;
  }

  async #recent(tables: string[], deadline: Deadline): Promise<Layout> {
    const state = this.#state;
    const isRecent = state && performance.now() - state.at < RECENT_MS;
    if (isRecent && tables.every((table) => state.layout.shown.has(table))) return state.layout;
    return this.#current(deadline);
  }

  async #read<Result>(
    deadline: Deadline,
    read: (reader: Reader) => Promise<Result>,
  ): Promise<Result> {
    try {
      return await read(new Reader(this.engine, (call) => this.pool.run(call, deadline)));
    } catch (error) {
      throw this.#sourceError(error as Error);
    }
  }

  #recentSafeRole(): Role | undefined {
    const audit = this.#audit;
    const isRecent = audit && performance.now() - audit.at < RECENT_MS;
    return isRecent && !audit.role.danger ? audit.role : undefined;
  }

  async #safeRole(deadline: Deadline): Promise<Role> {
    const { role } = await deadline.race(this.#auditRole());
    if (!role.danger) return role;
    const { access } = await this.#current(deadline);
    throw dangerousRole(this.name, role, this.engine.safeRole(role, access));
  }

  async #refuseLeaks(deadline: Deadline): Promise<void> {
    const { access } = await this.#current(deadline);
    if (access.leaks.length === 0 && access.definers.length === 0) return;
    throw await this.#read(deadline, ({ run }) => leakingRole(this.name, this.engine, run, access));
  }

  async #blame({ sql }: Statement, error: Error, deadline: Deadline): Promise<HintgateError> {
    if (error instanceof HintgateError) return error;
    const { dialect } = this.engine;
    const layout = (): Promise<Layout> => this.#current(deadline);
    const own = await statementError(sql, dialect, this.engine.fault(error), error, layout);
    return own ?? this.#sourceError(error);
  }

  #sourceError(error: Error): HintgateError {
    if (error instanceof HintgateError) return error;
    return sourceError(this.name, this.address, this.engine.fault(error), error);
  }
}

export function openServer(
  name: string,
  settings: ServerSettings,
  address: Address,
  engine: Engine,
  log: Logger,
): Source {
  const pool = new Pool(engine.connect);
  return {
    database: new ServerDatabase(name, settings, address, engine, pool, log),
    close: () => pool.close(),
  };
}
