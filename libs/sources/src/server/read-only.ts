import { invalidParams, type HintgateError } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { isName, unquote, type SqlToken } from '@hintgate/sql/tokens';

// The role and the read-only transaction are what stop a write. This check refuses what both let
// through: functions that act outside the transaction, and views of other callers' statements.

/** What one engine adds to the check. Each function gives false where it finds nothing. */
export interface ReadOnlyRules {
  /** Describes a spelling that the server would split otherwise than the lexer does. */
  ambiguity(token: SqlToken, next: SqlToken | undefined): string | false;
  /** The forbidden name, given one in lower case and the `member` that follows it after a dot. */
  forbiddenName(name: string, member: string | undefined): string | false;
  /** Why a comment is refused. */
  refusedComment?(comment: SqlToken): string | false;
  /** Why a statement with these keywords and bare names, in lower case, is refused. */
  refusedWords?(words: string[]): string | false;
}

/** What is left of İ in lower case, which MySQL folds to a plain i. */
const DOT_ABOVE = '\u0307';

const READS = new Set(['select', 'with', 'values', 'table']);
const EXPLAINS = new Set(['explain', 'describe', 'desc']);
const WRITES = new Set(
  `insert update delete merge replace create alter drop truncate rename comment grant revoke call
  do set reset discard begin start commit end rollback abort savepoint release prepare execute
  deallocate declare fetch move close copy load import lock unlock listen unlisten notify vacuum
  analyze analyse cluster reindex refresh checkpoint reassign security use handler flush kill
  install uninstall optimize repair check purge change stop shutdown xa`.split(/\s+/),
);
const EXPLAIN_OPTIONS = new Set(['analyze', 'analyse', 'verbose']);

export function notReadOnly(cause: string): HintgateError {
  return invalidParams(
    'not_read_only',
    `${cause} Only one read-only statement is allowed, such as SELECT, WITH, VALUES or EXPLAIN.`,
  );
}

function checkKind(words: string[]): void {
  const [first = '', ...rest] = words;
  if (WRITES.has(first)) throw notReadOnly(`${first.toUpperCase()} is not a read.`);
  if (first === 'show') return;
  if (EXPLAINS.has(first)) {
    const verb = rest.find((it) => READS.has(it) || (WRITES.has(it) && !EXPLAIN_OPTIONS.has(it)));
    // On MySQL, EXPLAIN FOR CONNECTION shows another session's statement.
    const refused = verb === undefined ? rest.includes('connection') : !READS.has(verb);
    if (refused && rest.length > 1) throw notReadOnly('Only a read may be explained.');
  } else if (!READS.has(first)) {
    const found = first ? `"${clip(first, 40)}" starts no statement` : 'The query has no statement';
    throw invalidParams('sql_error', `${found}. Start with SELECT, WITH, VALUES or EXPLAIN.`);
  }
}

function checkSpelling(token: SqlToken, next: SqlToken | undefined, rules: ReadOnlyRules): void {
  const isControl = token.kind === 'symbol' && (token.text < ' ' || token.text === '\x7f');
  const found = isControl ? 'a control character' : rules.ambiguity(token, next);
  if (!found) return;
  throw invalidParams(
    'sql_error',
    `The query has ${found}, which is not accepted. Write it plainly, or pass the value in args.`,
  );
}

function refuseIf(cause: string | false | undefined): void {
  if (cause) throw notReadOnly(cause);
}

const folded = (token: SqlToken): string => unquote(token).toLowerCase().replaceAll(DOT_ABOVE, '');

/** Returns where the statement ends, before any trailing semicolon. */
export function checkReadOnly(tokens: SqlToken[], rules: ReadOnlyRules): number | undefined {
  for (const comment of tokens.filter(({ kind }) => kind === 'comment')) {
    checkSpelling(comment, undefined, rules);
    refuseIf(rules.refusedComment?.(comment));
  }
  const code = tokens.filter(({ kind }) => kind !== 'comment');
  const words: string[] = [];
  let end: number | undefined;
  for (const [at, token] of code.entries()) {
    checkSpelling(token, code[at + 1], rules);
    if (token.text === ';') end ??= token.start;
    else if (end !== undefined)
      throw invalidParams('multiple_statements', 'Send one statement at a time.');
    else if (isName(token)) {
      const name = folded(token);
      const member = code[at + 1]?.text === '.' ? code[at + 2] : undefined;
      const forbidden = rules.forbiddenName(name, member && folded(member));
      refuseIf(forbidden && `${forbidden} reaches beyond reading this database's tables.`);
      if (token.kind === 'word' && code[at - 1]?.text !== '.') words.push(name);
    }
  }
  checkKind(words);
  refuseIf(words.includes('into') && 'INTO writes its rows somewhere.');
  refuseIf(rules.refusedWords?.(words));
  return end;
}
