import { availableParallelism } from 'node:os';
import { Deadline, HintgateError, messageOf, Span } from '@hintgate/protocol';
import { bulkhead } from 'cockatiel';
import { MEMORY_LIMIT_MB } from '../embedded/messages';
import { ReaderPool } from '../embedded/pool';
import type { FileToParse, Reading } from './parse';
import { Unreadable } from './unreadable';

const LIMIT_SECONDS = 120;
const IDLE_MS = 3000;
const PARSERS_AT_ONCE = Math.min(4, availableParallelism());

const WHY_STOPPED: Record<string, string> = {
  deadline_exceeded: `it takes over ${LIMIT_SECONDS} seconds to read. Split it, or exclude it`,
  memory_limit: `it takes over ${MEMORY_LIMIT_MB} MB of memory to read. Split it, or exclude it`,
  reader_lost: 'it made its parser crash',
};

const reasonOf = (error: unknown): string => (error instanceof HintgateError ? error.reason : '');

/** Parses files in reader processes, which exist only while there are files to parse. */
export class Parsers {
  readonly #pool = new ReaderPool('file-parser');
  readonly #slots = bulkhead(PARSERS_AT_ONCE, Infinity);
  #source: number | undefined;
  #idle: NodeJS.Timeout | undefined;
  #pending = 0;
  #isClosed = false;

  constructor(private readonly limitMs = LIMIT_SECONDS * 1000) {}

  /** Throws `Unreadable` if the parser had to be stopped. */
  async parse(file: FileToParse): Promise<Reading> {
    clearTimeout(this.#idle);
    this.#pending++;
    try {
      return await this.#slots.execute(() =>
        // The memory may have been what earlier files left behind in that process.
        this.#run(file).catch((error: unknown) =>
          reasonOf(error) === 'memory_limit' ? this.#run(file) : Promise.reject(error as Error),
        ),
      );
    } catch (error) {
      const why = WHY_STOPPED[reasonOf(error)];
      // A process that could not be started is no fault of the file's.
      throw why && !messageOf(error).includes('spawn ') ? new Unreadable(why) : error;
    } finally {
      if (--this.#pending === 0) this.#idle = setTimeout(() => void this.#end(), IDLE_MS).unref();
    }
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#end();
  }

  async #run(input: FileToParse): Promise<Reading> {
    if (this.#isClosed) throw new Error('it was closed.');
    const source = (this.#source ??= this.#pool.open({
      settings: null,
      afterKill: async () => {},
    }));
    const work = { deadline: new Deadline(this.limitMs), span: new Span('parse'), owner: '' };
    try {
      return (await this.#pool.run({ source, name: 'parse', input }, work)) as Reading;
    } finally {
      work.deadline.release();
    }
  }

  async #end(): Promise<void> {
    const source = this.#source;
    this.#source = undefined;
    if (source !== undefined) await this.#pool.close(source);
  }
}
