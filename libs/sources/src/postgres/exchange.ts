import pg from 'pg';
import { serialize } from 'pg-protocol';
import { floatValue, integerValue, type Fetched, type Value } from '../server/session';
import { SERVER_ROLES } from './role';

const { builtins } = pg.types;

/** Every other type stays the database's own text. */
const DECODERS: Record<number, (text: string) => Value> = {
  [builtins.BOOL]: (text) => text === 't',
  [builtins.BYTEA]: (text) => Buffer.from(text.slice(2), 'hex'),
  [builtins.INT2]: Number,
  [builtins.INT4]: Number,
  [builtins.OID]: Number,
  [builtins.INT8]: integerValue,
  [builtins.FLOAT4]: floatValue,
  [builtins.FLOAT8]: floatValue,
};

const ROLE_CHANGED = 'the role may reach server files';
const REACHES_FILES = SERVER_ROLES.map((role) => `pg_has_role('${role}', 'MEMBER')`).join(' OR ');

/** Settings are local to the transaction, so that they hold behind a connection pooler too. */
const SPELLING = `set_config('standard_conforming_strings', 'on', true),
  set_config('bytea_output', 'hex', true)`;

const FRAME = {
  begin: 'BEGIN READ ONLY',
  // For an unsafe role the timeout is no number. That error skips the rest of the round trip.
  audited: `SELECT ${SPELLING}, set_config('statement_timeout',
    CASE WHEN ${REACHES_FILES} THEN '${ROLE_CHANGED}' ELSE $1 END, true)`,
  // Every scan starts at a table's first page, so that samples repeat.
  trusted: `SELECT ${SPELLING}, set_config('statement_timeout', $1, true),
    set_config('synchronize_seqscans', 'off', true), set_config('jit', 'off', true)`,
  // Advisory locks are the part of a session that a rollback does not undo.
  unlock: 'SELECT pg_advisory_unlock_all()',
  rollback: 'ROLLBACK',
};

function step(name: keyof typeof FRAME, values: string[] = []): Buffer {
  const bind = serialize.bind({ statement: `hintgate_${name}`, values });
  return Buffer.concat([bind, serialize.execute()]);
}

export const PREPARE = Buffer.concat([
  ...Object.entries(FRAME).map(([name, text]) =>
    serialize.parse({ name: `hintgate_${name}`, text }),
  ),
  serialize.sync(),
]);
const DESCRIBE = serialize.describe({ type: 'P' });
const LEAVE = Buffer.concat([step('unlock'), step('rollback'), serialize.sync()]);
export const RECOVER = Buffer.concat([step('rollback'), step('unlock'), serialize.sync()]);

export function enter(as: 'audited' | 'trusted', limitMs: number): Buffer {
  return Buffer.concat([step('begin'), step(as, [String(limitMs)])]);
}

/** A statement between `entry` and the end of its transaction. One row more than the cap tells of a cut. */
export function framed(
  entry: Buffer,
  sql: string,
  values: (string | null)[],
  maxRows: number,
): Buffer {
  return Buffer.concat([
    entry,
    serialize.parse({ text: sql }),
    serialize.bind({ values }),
    DESCRIBE,
    serialize.execute({ rows: maxRows < 2 ** 31 - 1 ? maxRows + 1 : 0 }),
    LEAVE,
  ]);
}

const STEPS_BEFORE_STATEMENT = 2;

/** One write to the server and all its replies, in the form that the driver's queue takes. */
export class Exchange implements pg.Submittable {
  readonly fetched: Fetched = { columns: [], rows: [] };
  types: number[] = [];
  stepsDone = 0;

  constructor(
    readonly bytes: Buffer,
    readonly maxRows: number,
    readonly handleReadyForQuery: () => void,
    readonly handleError: (error: Error) => void,
  ) {}

  submit(connection: pg.Connection): void {
    connection.stream.write(this.bytes);
  }

  handleRowDescription({ fields }: { fields: pg.FieldDef[] }): void {
    this.types = fields.map((field) => field.dataTypeID);
    this.fetched.columns = fields.map(({ name }) => ({ name, type: '' }));
  }

  handleDataRow({ fields }: { fields: Value[] }): void {
    if (this.stepsDone !== STEPS_BEFORE_STATEMENT) return;
    if (this.fetched.rows.length === this.maxRows) {
      this.fetched.stoppedAt = 'rows';
      return;
    }
    for (let index = 0; index < fields.length; index++) {
      const decode = DECODERS[this.types[index]!];
      if (decode && fields[index] !== null) fields[index] = decode(fields[index] as string);
    }
    this.fetched.rows.push(fields);
  }

  foundRoleChanged(error: Error): boolean {
    return this.stepsDone < STEPS_BEFORE_STATEMENT && error.message.includes(ROLE_CHANGED);
  }

  handleCommandComplete(): void {
    this.stepsDone++;
  }

  handlePortalSuspended(): void {
    this.stepsDone++;
  }
}
