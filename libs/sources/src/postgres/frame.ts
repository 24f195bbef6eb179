import { serialize } from 'pg-protocol';
import type { SessionStatement } from '../server/session';
import { SERVER_ROLES } from './role';

export const ROLE_CHANGED = 'the role may reach server files';
const REACHES_FILES = SERVER_ROLES.map((role) => `pg_has_role('${role}', 'MEMBER')`).join(' OR ');

/** Settings are local to the transaction, so that they hold behind a connection pooler too. */
const SET_STRING_SYNTAX = `set_config('standard_conforming_strings', $2, true)`;

const FRAME_STATEMENTS = {
  begin: 'BEGIN READ ONLY',
  // For an unsafe role the timeout is no number. That error skips the rest of the round trip.
  audited: `SELECT ${SET_STRING_SYNTAX}, set_config('statement_timeout',
    CASE WHEN ${REACHES_FILES} THEN '${ROLE_CHANGED}' ELSE $1 END, true)`,
  // Every scan starts at a table's first page, so that samples repeat.
  trusted: `SELECT ${SET_STRING_SYNTAX}, set_config('statement_timeout', $1, true),
    set_config('synchronize_seqscans', 'off', true), set_config('jit', 'off', true)`,
  // What the url asks for, such as a search path.
  settings: 'SELECT set_config(key, value, true) FROM json_each_text($1)',
  // Advisory locks are the part of a session that a rollback does not undo.
  unlock: 'SELECT pg_advisory_unlock_all()',
  rollback: 'ROLLBACK',
};

type FrameStatement = keyof typeof FRAME_STATEMENTS;

/** A first run that failed may have left the name taken. */
function parseOnce(name: string, text: string, parsed: boolean): Buffer {
  if (parsed) return Buffer.alloc(0);
  return Buffer.concat([serialize.close({ type: 'S', name }), serialize.parse({ name, text })]);
}

/** What a statement is to run under. */
export interface Conditions {
  /** The value of `standard_conforming_strings` that its text was written or checked for. */
  standardStrings: boolean;
  /** The names of the statements whose plans the session already keeps. */
  kept: Set<string>;
}

/** The messages that go around every statement, so that it runs guarded in one round trip. */
export class Frame {
  readonly openingStatements: number;
  readonly #applySettings: Buffer[];

  /** Unless `prepared`, its statements are parsed again each time. */
  constructor(
    private readonly timeoutMs: number,
    private readonly settings: Record<string, string>,
    readonly prepared = true,
  ) {
    const hasSettings = Object.keys(settings).length > 0;
    this.#applySettings = hasSettings
      ? this.#messagesFor('settings', [JSON.stringify(settings)])
      : [];
    this.openingStatements = hasSettings ? 3 : 2;
  }

  unprepared(): Frame {
    return new Frame(this.timeoutMs, this.settings, false);
  }

  /** Sent once on each connection. */
  prepare(): Buffer {
    const parses = Object.entries(FRAME_STATEMENTS).map(([name, text]) =>
      serialize.parse({ name: `hintgate_${name}`, text }),
    );
    return Buffer.concat([...(this.prepared ? parses : []), serialize.sync()]);
  }

  /** Sent after an error, which has skipped the frame's end. */
  recover(): Buffer {
    return Buffer.concat([
      ...this.#messagesFor('rollback'),
      ...this.#messagesFor('unlock'),
      serialize.sync(),
    ]);
  }

  around(statement: SessionStatement, { standardStrings, kept }: Conditions): Buffer {
    const {
      sql,
      params = [],
      maxRows = Infinity,
      audited,
      limitMs = this.timeoutMs,
      keptAs,
    } = statement;
    const name = keptAs && this.prepared ? `hintgate_${keptAs}` : '';
    return Buffer.concat([
      ...this.#messagesFor('begin'),
      ...this.#messagesFor(audited ? 'audited' : 'trusted', [
        String(limitMs),
        String(standardStrings),
      ]),
      ...this.#applySettings,
      name ? parseOnce(name, sql, kept.has(keptAs!)) : serialize.parse({ text: sql }),
      serialize.bind({ statement: name, values: params }),
      serialize.describe({ type: 'P' }),
      // If one row more than the cap arrives, the result is known to be cut.
      serialize.execute({ rows: maxRows < 2 ** 31 - 1 ? maxRows + 1 : 0 }),
      ...this.#messagesFor('unlock'),
      ...this.#messagesFor('rollback'),
      serialize.sync(),
    ]);
  }

  #messagesFor(name: FrameStatement, values: string[] = []): Buffer[] {
    const bind = this.prepared
      ? [serialize.bind({ statement: `hintgate_${name}`, values })]
      : [serialize.parse({ text: FRAME_STATEMENTS[name] }), serialize.bind({ values })];
    return [...bind, serialize.execute()];
  }
}
