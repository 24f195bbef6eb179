import {
  Deadline,
  LIMITS,
  Span,
  type Dialect,
  type KnowledgeEntry,
  type PastStatements,
  type Scope,
} from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { readStatement } from '@hintgate/sql/read-statement';
import { statementsIn } from '@hintgate/sql/script';
import { tablePaths } from '@hintgate/sql/statement';
import { isName, type SqlToken } from '@hintgate/sql/tokens';
import { clip } from '@hintgate/text/clip';
import type { Database } from '../database/database';
import type { IndexedCatalogue } from '../database/snapshot';
import { mentionsHiddenData } from '../knowledge/hidden';
import { startsQuery } from '../knowledge/resolve';
import { namesHiddenData } from './hidden-names';
import { HISTORY_KEEP, QUESTION_CHARS, SQL_CHARS } from './history-log';

/** A statement from outside, with how often it ran. */
export interface Imported {
  sql: string;
  question?: string;
  count: number;
  /** The server has run it, so it compiled then. Its text may no longer be SQL that does. */
  hasRun?: boolean;
}

export type SkipReason =
  | 'no_query'
  | 'unknown_tables'
  | 'incomplete'
  | 'not_compiling'
  | 'known'
  | 'no_room';

export interface ImportReport {
  imported: number;
  skipped: Map<SkipReason, number>;
}

const WRITES = /^(?:insert|update|delete|merge|into)$/i;
const BEFORE_BRACKET =
  /^(?:select|from|join|on|using|where|and|or|not|in|exists|as|by|having|over|filter|when|then|else|union|all|distinct|between|values)$/i;
/** Shorter numbers are codes, limits and positions in an ORDER BY. */
const MASKED_DIGITS = 3;

/** A statement that has been commented out, whose literals nothing would mask. */
const OLD_SQL = /\bselect\b.*\bfrom\b.*(?:;|\bwhere\b.*[=<>']|\bjoin\b.*=)/i;

/** The statements of a file, each with the comment above it as its question. */
export function importedFrom(script: string, database: Database): Imported[] {
  const statements = statementsIn(script, dialectOf(database.source.info));
  return statements.map(({ sql, comment = '' }) => {
    const question = clip(comment, QUESTION_CHARS);
    return { sql, question: question && !OLD_SQL.test(question) ? question : undefined, count: 1 };
  });
}

export async function statisticsOf({ source }: Database): Promise<PastStatements> {
  const deadline = new Deadline(LIMITS.timeoutMs);
  const work = { deadline, span: new Span('import history'), owner: '' };
  const { statements, note } = await source
    .run('statements', null, work)
    .finally(() => deadline.release());
  return { statements: statements.map((one) => ({ ...one, hasRun: true })), note };
}

function maskedText({ kind, text }: SqlToken): string {
  if (kind === 'string') return "'?'";
  return kind === 'number' && text.length >= MASKED_DIGITS ? '?' : text;
}

/** On one line, without comments. A MySQL digest has spaces around dots, and after `COUNT`, where MySQL takes none. */
function written(tokens: SqlToken[], textOf: (token: SqlToken) => string): string {
  const parts = tokens.map((token, at) => {
    const before = tokens[at - 1];
    const isApart = before && token.start > before.start + before.text.length;
    const isCall = token.text === '(' && isName(before) && !BEFORE_BRACKET.test(before!.text);
    const clings = isCall || /^[.,)]$/.test(token.text) || /^[.(]$/.test(before?.text ?? '');
    return (isApart && !clings ? ' ' : '') + textOf(token);
  });
  return parts.join('');
}

/** A server cuts a long digest short, and a file may end in the middle of a statement. */
function isIncomplete(tokens: SqlToken[]): boolean {
  const count = (symbol: string): number => tokens.filter(({ text }) => text === symbol).length;
  return count('(') !== count(')') || tokens.at(-1)?.text === '.';
}

/** What history keeps of a statement, or why it keeps nothing. */
function judged(
  sql: string,
  { index }: IndexedCatalogue,
  dialect: Dialect,
  keepsLiterals: boolean,
): { sql: string } | { reason: SkipReason } {
  const statement = readStatement(sql, dialect);
  const { columns } = statement;
  const tokens = statement.tokens.filter(({ text }) => text !== ';');
  const writes = tokens.some(({ text }, at) => WRITES.test(text) && tokens[at + 1]?.text !== '(');
  if (!startsQuery(statement) || writes) return { reason: 'no_query' };
  const tables = tablePaths(statement).map((path) => index.find(path.join('.')));
  if (tables.length === 0 || tables.includes(undefined)) return { reason: 'unknown_tables' };

  // SQLite takes "text" for a string if it names no column.
  const names = new Set([
    ...tables.flatMap((table) => table!.columns.map(({ name }) => name.toLowerCase())),
    ...statement.selects.flatMap(({ items }) =>
      items.flatMap(({ alias }) => alias?.toLowerCase() ?? []),
    ),
  ]);
  const quotedTexts = new Set(
    columns
      .filter(({ qualifier, name }) => qualifier.length === 0 && !names.has(name.toLowerCase()))
      .map(({ range }) => statement.tokens[range.from]),
  );
  const kept = written(tokens, (token) => {
    if (keepsLiterals) return token.text;
    return quotedTexts.has(token) && dialect.ambiguousQuotes.includes(token.text.charAt(0))
      ? "'?'"
      : maskedText(token);
  });
  return isIncomplete(tokens) || kept.length > SQL_CHARS ? { reason: 'incomplete' } : { sql: kept };
}

/** A statement, with the text that history would keep of it. */
type Readable = Imported & { kept: string };

async function notCompiling(
  database: Database,
  statements: Readable[],
  text: 'sql' | 'kept',
): Promise<Readable[]> {
  const byEntry = new Map<KnowledgeEntry, Readable>(
    statements.map((one) => [{ kind: 'query', question: '', sql: one[text] }, one]),
  );
  const problems = await database.knowledgeProblems([...byEntry.keys()]);
  return problems.flatMap(({ entry, isHidden }) => (isHidden ? [] : byEntry.get(entry)!));
}

/**
 * Adds queries to a scope's history, the commonest first, in the room that it has left. One that
 * it has already is left as it is, so a second import changes nothing.
 */
export async function importHistory(
  database: Database,
  scope: Scope,
  statements: Imported[],
  keepsLiterals = false,
): Promise<ImportReport> {
  const { info } = database.source;
  const indexed = await database.currentCatalogue();
  const log = await database.currentHistory(scope);
  const isHidden = namesHiddenData(indexed.catalogue, info);
  const mentionsHidden = mentionsHiddenData(indexed.catalogue, info);
  const shown = (question: string | undefined): string | undefined =>
    question && !mentionsHidden({ kind: 'rule', rule: question }) ? question : undefined;
  const known = new Set(log.queries.map(({ sql }) => sql));
  const skipped = new Map<SkipReason, number>();
  const skip = (reason: SkipReason): void =>
    void skipped.set(reason, (skipped.get(reason) ?? 0) + 1);

  const readable: Readable[] = [];
  for (const statement of statements) {
    const { sql } = statement;
    const verdict = isHidden(sql)
      ? ({ reason: 'unknown_tables' } as const)
      : judged(sql, indexed, dialectOf(info), keepsLiterals);
    if ('reason' in verdict) skip(verdict.reason);
    else readable.push({ ...statement, kept: verdict.sql });
  }
  // A file may be older than the schema, and history must not teach what no longer works.
  const untried = readable.filter(({ hasRun }) => !hasRun);
  const doubtful = await notCompiling(database, untried, 'kept');
  // A mask can stand where only a real value compiles, as in `varchar(?)`.
  const broken = new Set(await notCompiling(database, doubtful, 'sql'));
  broken.forEach(() => skip('not_compiling'));

  const found = new Map<string, Imported>();
  for (const { kept, question, count } of readable.filter((one) => !broken.has(one))) {
    const masked = log.recordedForm(kept);
    const same = found.get(masked);
    if (known.has(masked)) skip('known');
    else
      found.set(masked, {
        sql: masked,
        question: same?.question ?? shown(question),
        count: count + (same?.count ?? 0),
      });
  }

  const commonest = [...found.values()].sort((a, b) => b.count - a.count);
  for (const _left of commonest.splice(Math.max(0, HISTORY_KEEP - known.size))) skip('no_room');
  // The last to be recorded is the newest, and so the last to be pushed out.
  for (const { sql, question, count } of commonest.toReversed())
    log.record({ query: sql, question }, count);
  await log.write();
  return { imported: commonest.length, skipped };
}
