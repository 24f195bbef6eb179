import { HintgateError, Span, type Dialect } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { OWN_ALIAS } from '@hintgate/sql/own-alias';
import { codeTokens } from '@hintgate/sql/tokens';
import { LRUCache } from 'lru-cache';
import type { SourceHandle } from '../sources/source-handle';
import type { Probe } from './resolve';

const VERDICTS_KEPT = 100_000;
/** The database was not asked, since its role may not run callers' SQL. */
const NOT_ASKED = 'unsafe_role';

const keyOf = ({ sql, configured }: Probe): string => `${configured} ${sql}`;

/**
 * A statement that compiles only if the query does, and reads no row. EXPLAIN would do as much, but
 * a source that hides data refuses it. NULL stands for each placeholder.
 */
function withoutRows(sql: string, dialect: Dialect): string {
  const tokens = codeTokens(sql, dialect);
  const last = tokens.findLast(({ text }) => text !== ';')!;
  let query = sql.slice(0, last.start + last.text.length);
  for (const { kind, start, text } of tokens.reverse()) {
    // The `:n` of a slice such as `tags[1:n]` is no placeholder.
    if (kind === 'param' && !/[\w\])]/.test(sql.charAt(start - 1)))
      query = `${query.slice(0, start)}NULL${query.slice(start + text.length)}`;
  }
  return `SELECT EXISTS (${query}) AS ${OWN_ALIAS} LIMIT 0`;
}

/** Asks a database, once for each version of its schema, whether statements compile. None is run. */
export class Compiler {
  readonly #refusals = new LRUCache<string, Promise<HintgateError | undefined>>({
    maxSize: VERDICTS_KEPT,
    sizeCalculation: () => 1,
  });

  constructor(private readonly source: SourceHandle) {}

  hasTried(probe: Probe): boolean {
    return this.#refusals.has(keyOf(probe));
  }

  /** What is wrong with it, if anything. It rejects if the database cannot be reached. */
  async problemOf(probe: Probe): Promise<string | undefined> {
    const { suspects, doubt } = probe;
    let pending = this.#refusals.get(keyOf(probe));
    if (!pending) this.#refusals.set(keyOf(probe), (pending = this.#compile(probe)));
    const refusal = await pending;
    if (!refusal) return undefined;
    if (refusal.reason === NOT_ASKED) return doubt;
    const { message } = refusal;
    // The message goes on to list the columns that there are.
    const missing = /\bcolumn\b[^"']*["']([^"']+)/i.exec(message)?.[1]?.split('.').at(-1);
    if (suspects && !suspects.some((name) => name.toLowerCase() === missing?.toLowerCase()))
      return undefined;
    return `Its SQL does not compile. ${message}`;
  }

  async #compile(probe: Probe): Promise<HintgateError | undefined> {
    const { sql, configured } = probe;
    const statement = withoutRows(sql, dialectOf(this.source.info));
    try {
      const work = { span: new Span('knowledge'), owner: '' };
      await this.source.runShared('query', { sql: statement, maxRows: 1, configured }, work);
      return undefined;
    } catch (error) {
      const isVerdict =
        error instanceof HintgateError && (error.kind === 'params' || error.kind === 'forbidden');
      if (isVerdict) return error;
      this.#refusals.delete(keyOf(probe));
      throw error;
    }
  }
}
