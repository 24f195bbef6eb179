import { serialize } from 'pg-protocol';
import type { Call } from '../server/session';
import { SERVER_ROLES } from './role';

export const ROLE_CHANGED = 'the role may reach server files';
const REACHES_FILES = SERVER_ROLES.map((role) => `pg_has_role('${role}', 'MEMBER')`).join(' OR ');

/** Settings are local to the transaction, so that they hold behind a connection pooler too. */
const SPELLING = `set_config('standard_conforming_strings', 'on', true),
  set_config('bytea_output', 'hex', true)`;

const STEPS = {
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

type Step = keyof typeof STEPS;

const DESCRIBE = serialize.describe({ type: 'P' });

/** A first run that failed may have left the name taken. */
function parseOnce(name: string, text: string, parsed: boolean): Buffer {
  if (parsed) return Buffer.alloc(0);
  return Buffer.concat([serialize.close({ type: 'S', name }), serialize.parse({ name, text })]);
}

/** The messages that go around every statement, so that it runs guarded in one round trip. */
export class Frame {
  /** Sent once on each connection. */
  readonly prepare: Buffer;
  /** Sent after an error, which has skipped the frame's end. */
  readonly recover: Buffer;
  readonly #entries: Record<'audited' | 'trusted', Buffer>;
  readonly #leave: Buffer;

  /** Unless `prepared`, the steps are parsed again each time. */
  constructor(
    private readonly timeoutMs: number,
    readonly prepared: boolean,
  ) {
    const parses = Object.entries(STEPS).map(([name, text]) =>
      serialize.parse({ name: `hintgate_${name}`, text }),
    );
    this.prepare = Buffer.concat([...(prepared ? parses : []), serialize.sync()]);
    this.recover = Buffer.concat([this.#step('rollback'), this.#step('unlock'), serialize.sync()]);
    this.#leave = Buffer.concat([this.#step('unlock'), this.#step('rollback'), serialize.sync()]);
    this.#entries = {
      audited: this.#enter('audited', timeoutMs),
      trusted: this.#enter('trusted', timeoutMs),
    };
  }

  unprepared(): Frame {
    return new Frame(this.timeoutMs, false);
  }

  /** `kept` has the names of the statements that the session has run before. */
  around(call: Call, kept: Set<string>): Buffer {
    const { sql, params = [], maxRows = Infinity, audited, limitMs, keptAs } = call;
    const as = audited ? 'audited' : 'trusted';
    const name = keptAs && this.prepared ? `hintgate_${keptAs}` : '';
    return Buffer.concat([
      limitMs ? this.#enter(as, limitMs) : this.#entries[as],
      name ? parseOnce(name, sql, kept.has(keptAs!)) : serialize.parse({ text: sql }),
      serialize.bind({ statement: name, values: params }),
      DESCRIBE,
      // One row more than the cap tells of a cut.
      serialize.execute({ rows: maxRows < 2 ** 31 - 1 ? maxRows + 1 : 0 }),
      this.#leave,
    ]);
  }

  #enter(as: Step, limitMs: number): Buffer {
    return Buffer.concat([this.#step('begin'), this.#step(as, [String(limitMs)])]);
  }

  #step(name: Step, values: string[] = []): Buffer {
    const bind = this.prepared
      ? [serialize.bind({ statement: `hintgate_${name}`, values })]
      : [serialize.parse({ text: STEPS[name] }), serialize.bind({ values })];
    return Buffer.concat([...bind, serialize.execute()]);
  }
}
