import { HintgateError, Span, type Dialect } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { OWN_ALIAS } from '@hintgate/sql/own-alias';
import { LRUCache } from 'lru-cache';
import type { SourceHandle } from '../sources/source-handle';
import type { Probe } from './resolve';
import { withStandIns } from './stand-ins';

/** In characters of SQL, and what a verdict weighs apart from those. */
const VERDICTS = { kept: 40_000_000, each: 500 };
const TOGETHER_CHARS = 20_000;
/** The database was not asked, since its role may not run callers' SQL. */
const NOT_ASKED = 'unsafe_role';

const keyOf = ({ sql, configured }: Probe): string => `${configured} ${sql}`;

/**
 * A statement that compiles only if the queries do, and reads no row. EXPLAIN would do as much, but
 * a source that hides data refuses it.
 */
function withoutRows(probes: Probe[], dialect: Dialect): string {
  const tests = probes.map(({ sql }) => `EXISTS (${withStandIns(sql, dialect)}) AS ${OWN_ALIAS}`);
  return `SELECT ${tests.join(', ')} LIMIT 0`;
}

/** Asks a database, once for each version of its schema, whether statements compile. None is run. */
export class Compiler {
  readonly #refusals = new LRUCache<string, Promise<HintgateError | undefined>>({
    maxSize: VERDICTS.kept,
    sizeCalculation: (_refusal, key) => VERDICTS.each + key.length,
  });

  constructor(private readonly source: SourceHandle) {}

  /**
   * Most statements are sound, and one round trip can say so of many. If it does not, `problemOf`
   * asks about each. Resolves to false if all had been tried before.
   */
  async tryTogether(probes: Probe[]): Promise<boolean> {
    const untried = probes.filter((probe) => !this.#refusals.has(keyOf(probe)));
    const chars = untried.reduce((sum, { sql }) => sum + sql.length, 0);
    if (untried.length > 1 && chars <= TOGETHER_CHARS && !(await this.#compile(untried)))
      for (const probe of untried) this.#refusals.set(keyOf(probe), Promise.resolve(undefined));
    return untried.length > 0;
  }

  /** What is wrong with it, if anything. It rejects if the database cannot be reached. */
  async problemOf(probe: Probe): Promise<string | undefined> {
    const { suspects, doubt } = probe;
    const key = keyOf(probe);
    let pending = this.#refusals.get(key);
    if (!pending) {
      this.#refusals.set(key, (pending = this.#compile([probe])));
      pending.catch(() => this.#refusals.delete(key));
    }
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

  async #compile(probes: Probe[]): Promise<HintgateError | undefined> {
    const configured = probes.every((probe) => probe.configured) || undefined;
    const statement = withoutRows(probes, dialectOf(this.source.info));
    try {
      const work = { span: new Span('knowledge'), owner: '' };
      await this.source.runShared('query', { sql: statement, maxRows: 1, configured }, work);
      return undefined;
    } catch (error) {
      const isVerdict =
        error instanceof HintgateError && (error.kind === 'params' || error.kind === 'forbidden');
      if (isVerdict) return error;
      throw error;
    }
  }
}
