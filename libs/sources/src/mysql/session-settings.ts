import type { Syntax } from '@hintgate/protocol';
import { MYSQL_MODES } from '@hintgate/sql/dialects';
import type { Value } from '../server/session';
import type { ReadOnlyGuard } from './read-only';
import { mysqlLiteral } from './statements';

/** A row limit that stands for none. */
const ALL_ROWS = '18446744073709551615';

/** These change results, and a reset of the session forgets what `init_connect` set them to. */
const RESTORED = [
  'time_zone',
  'lc_time_names',
  'div_precision_increment',
  'default_week_format',
  'group_concat_max_len',
];

/** The modes that change how the gateway's own statements are read, and those that imply one. */
const SPELLING_MODES =
  /^(?:ANSI|ANSI_QUOTES|NO_BACKSLASH_ESCAPES|EMPTY_STRING_IS_NULL|ORACLE|MSSQL|DB2|MAXDB|POSTGRESQL)$/;

/** It is no mode, so the server refuses to set it, and quotes it in the error. */
export const MODE_CHANGED = 'the default mode has changed';

export const LOGIN_QUERY = `SELECT VERSION(), @@sql_mode, @@global.sql_mode,
  ${RESTORED.map((name) => `NULLIF(@@${name}, @@global.${name})`).join(', ')}`;

export interface Limits {
  ms: number;
  maxRows: number | undefined;
}

/** What the server gave a session at login, and the SET statements that keep it so. */
export class SessionSettings {
  readonly syntax: Syntax;
  /** The gateway's own statements need another mode than the server's. */
  readonly hasSpellingModes: boolean;
  /** The assignment that makes every transaction of the session read-only. */
  readonly readOnly: string;
  readonly #version: string;
  readonly #modes: { server: string; own: string; serverDefault: string };
  readonly #restored: string[];

  /** Takes the row of `LOGIN_QUERY`. */
  constructor([version, mode, serverDefault, ...restored]: Value[]) {
    const server = String(mode ?? '');
    const modes = server.split(',');
    const own = modes.filter((each) => !SPELLING_MODES.test(each)).join(',');
    const [escaping, literal] = modes.includes('ANSI_QUOTES')
      ? [MYSQL_MODES.ansiQuotes, MYSQL_MODES.both]
      : [MYSQL_MODES.neither, MYSQL_MODES.noBackslashEscapes];
    this.syntax = modes.includes('NO_BACKSLASH_ESCAPES') ? literal : escaping;
    this.hasSpellingModes = own !== server;
    this.#version = String(version);
    const isOldMariadb = /^(?:10|11\.0)\./.test(this.#version);
    this.readOnly = `${isOldMariadb ? 'tx_read_only' : 'transaction_read_only'} = 1`;
    this.#modes = { server, own, serverDefault: String(serverDefault ?? '') };
    this.#restored = restored.flatMap((value, at) => {
      if (value === null) return [];
      const text = String(value);
      return `${RESTORED[at]} = ${/^\d+$/.test(text) ? text : mysqlLiteral(text)}`;
    });
  }

  /** It fails with `MODE_CHANGED` where a new session would be given another mode. */
  statement(mode: 'server' | 'own', { ms, maxRows }: Limits, guard: ReadOnlyGuard): string {
    // Some modes read '' as NULL, so a comma, which a list of modes may end in, fills each string.
    const isCurrent = `CONCAT(@@global.sql_mode, ',') = '${this.#modes.serverDefault},'`;
    return [
      'SET NAMES utf8mb4, autocommit = 1',
      `sql_mode = IF(${isCurrent}, '${this.#modes[mode]},', '${MODE_CHANGED}')`,
      ...this.#restored,
      this.#version.includes('MariaDB')
        ? `max_statement_time = ${ms / 1000}`
        : `max_execution_time = ${ms}`,
      ...(guard.by === 'setting' ? [this.readOnly] : []),
      `sql_select_limit = ${maxRows === undefined ? ALL_ROWS : maxRows + 1}`,
    ].join(', ');
  }
}
