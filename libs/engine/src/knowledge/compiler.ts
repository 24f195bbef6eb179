import { HintgateError, Span, type Dialect } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { codeTokens } from '@hintgate/sql/tokens';
import { LRUCache } from 'lru-cache';
import type { SourceHandle } from '../sources/source-handle';
import type { Probe } from './resolve';

const VERDICTS_KEPT = 100_000;
/** The database was not asked, since its role may not run callers' SQL. */
const NOT_ASKED = 'unsafe_role';

/** NULL stands for each placeholder, but for the `:n` of a slice such as `tags[1:n]`. */
function withoutPlaceholders(sql: string, dialect: Dialect): string {
  return codeTokens(sql, dialect)
    .filter(({ kind, start }) => kind === 'param' && !/[\w\])]/.test(sql.charAt(start - 1)))
    .reduceRight(
      (text, { start, text: { length } }) =>
        `${text.slice(0, start)}NULL${text.slice(start + length)}`,
      sql,
    );
}

/** Asks a database, once for each version of its schema, whether statements compile. None is run. */
export class Compiler {
  readonly #refusals = new LRUCache<string, Promise<HintgateError | undefined>>({
    maxSize: VERDICTS_KEPT,
    sizeCalculation: () => 1,
  });

  constructor(private readonly source: SourceHandle) {}

  hasTried({ sql }: Probe): boolean {
    return this.#refusals.has(sql);
  }

  /** What is wrong with it, if anything. It rejects if the database cannot be reached. */
  async problemOf({ sql, suspects, doubt }: Probe): Promise<string | undefined> {
    let pending = this.#refusals.get(sql);
    if (!pending) this.#refusals.set(sql, (pending = this.#explain(sql)));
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

  async #explain(sql: string): Promise<HintgateError | undefined> {
    const statement = `EXPLAIN ${withoutPlaceholders(sql, dialectOf(this.source.info))}`;
    try {
      const work = { span: new Span('knowledge'), owner: '' };
      await this.source.runShared('query', { sql: statement, maxRows: 1 }, work);
      return undefined;
    } catch (error) {
      const isVerdict =
        error instanceof HintgateError && (error.kind === 'params' || error.kind === 'forbidden');
      if (isVerdict) return error;
      this.#refusals.delete(sql);
      throw error;
    }
  }
}
