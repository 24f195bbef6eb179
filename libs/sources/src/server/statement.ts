import { invalidParams, type Dialect, type Statement, type Syntax } from '@hintgate/protocol';
import { likelySyntaxPaced, tokensPaced, type SqlToken } from '@hintgate/sql/tokens';
import { Pace } from '@hintgate/text/pace';
import { placeholdersIn } from './placeholders';
import { checkReadOnly, type ReadOnlyRules } from './read-only';
import type { SessionStatement } from './session';

/** How one engine checks callers' statements and binds their values. */
export interface StatementRules extends ReadOnlyRules {
  bind(
    sql: string,
    placeholders: SqlToken[],
    args: Statement['args'],
    syntax: Syntax,
  ): Pick<SessionStatement, 'sql' | 'params'>;
}

const splitAlike = (a: SqlToken[], b: SqlToken[]): boolean =>
  a.length === b.length && a.every(({ text }, at) => text === b[at]?.text);

/**
 * Refuses at once what no server would be sent. The rest waits for a session, since only that
 * knows the syntax which the server's settings have chosen.
 */
export async function untrustedStatement(
  { sql, args, maxRows }: Statement,
  { dialect, statements: rules }: { dialect: Dialect; statements: StatementRules },
): Promise<SessionStatement> {
  const pace = new Pace();
  const likely = await likelySyntaxPaced(sql, dialect, pace);
  const presumed = await tokensPaced(sql, likely, pace);
  const text = sql.slice(0, checkReadOnly(presumed, rules));
  if (pace.due) await pace.pause();
  const bindFor: SessionStatement['bindFor'] = async (syntax) => {
    const pace = new Pace();
    // History and the audit log are masked by the presumed tokens, so those must be the true ones.
    if (syntax !== likely && !splitAlike(presumed, await tokensPaced(sql, syntax, pace))) {
      throw invalidParams(
        'sql_error',
        "The query has a backslash before a quote, which this server's settings read otherwise than it seems to be meant. Write a quote inside a string as two quotes, or pass the value in args.",
      );
    }
    const bound = rules.bind(text, placeholdersIn(presumed), args, syntax);
    if (syntax !== likely || bound.sql !== text)
      checkReadOnly(await tokensPaced(bound.sql, syntax, pace), rules);
    return bound;
  };
  return { sql, maxRows, untrusted: true, bindFor };
}
