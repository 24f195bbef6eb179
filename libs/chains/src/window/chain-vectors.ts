import {
  endsWithin,
  messageOf,
  type ChainName,
  type ChainReader,
  type ChainStore,
  type Deadline,
  type Embeddings,
  type Indexing,
  type Logger,
  type Vector,
  type WORDS_ALONE,
} from '@hintgate/protocol';
import { likeness } from '@hintgate/relevance/vectors';
import { LRUCache } from 'lru-cache';
import { unlessDeleted } from '../browse/unless-deleted';
import { withinBytes } from '../measure';
import { isGone } from '../views';
import { PAGE, searchText } from './recall';

/** Chains shorter than this are recalled from by words alone, and longer ones this far back. */
const OBJECTS = { least: 12, reach: 5000, kept: 100_000 };
/** A tool's result is mostly data, which words find better. */
const CHARS = { message: 1000, result: 300 };
/** Writes that follow each other within this time are read together. */
const GATHER_MS = 500;
const STATUS_WAIT_MS = 200;
/** The longest that deleting an object waits for its vector to go. */
const REMOVAL_WAIT_MS = 1000;
const NO_VECTOR = new Int8Array(0);

/** How like a question a chain's objects are, by position. */
export interface ChainLikeness {
  likeness?: Map<number, number>;
  lack?: keyof typeof WORDS_ALONE;
}

/** One chain's vectors. It holds no text. */
interface Held {
  name: ChainName;
  /** Changes whenever an object that the chain had is changed in any way, or gone. */
  stamp: string;
  /** Changes only with its texts and their places. */
  textStamp: string;
  first: number;
  /** From `first` on. Undefined until it is made, and empty for an object that is gone or has no text. */
  vectors: (Vector | undefined)[];
}

const textStampOf = ({ state }: ChainReader): string => `${state.key} ${state.rewrites}`;
const stampOf = (chain: ChainReader): string => `${textStampOf(chain)} ${chain.state.revision}`;
const idOf = ({ tenant, scope, name }: ChainName): string => JSON.stringify([tenant, scope, name]);

/** Keeps the vectors of chains' objects in step with the store, in the background. */
export class ChainVectors {
  /** Only these chains' texts may wait for the model, which bounds memory while that is down. */
  readonly #held = new LRUCache<string, Held>({
    maxSize: OBJECTS.kept,
    dispose: ({ name }, _id, reason) => {
      if (reason === 'evict') this.embeddings.abandon({ kind: 'chain', ...name });
    },
  });
  /** The stamp that each chain had when its set last lost what the chain had lost. */
  readonly #checked = new LRUCache<string, string>({ max: 10_000 });
  readonly #due = new Map<string, ChainName>();
  readonly #reading = new Map<string, { name: ChainName; done: Promise<void> }>();
  #firstSweep: Promise<void> | undefined;

  constructor(
    private readonly store: ChainStore,
    private readonly embeddings: Embeddings,
    private readonly log: Logger,
  ) {}

  /** The chains that have yet to be read. Those that wait for the model are the embeddings' to list. */
  async indexing(): Promise<Indexing[]> {
    // After a start, the vectors on disk are of no use until their chains have been read.
    this.#firstSweep ??= this.sweep();
    if (!(await endsWithin(STATUS_WAIT_MS, this.#firstSweep)))
      return [{ kind: 'vectors', of: 'chain' }];
    const names = [...this.#due.values(), ...[...this.#reading.values()].map(({ name }) => name)];
    return names.map(({ tenant, scope }) => ({ kind: 'vectors', of: 'chain', tenant, scope }));
  }

  /** The store, with each chain that is written through it followed. */
  watched(): ChainStore {
    const { store } = this;
    const noted = <T>(name: ChainName, writing: Promise<T>): Promise<T> =>
      writing.finally(() => this.#followSoon(name));
    return {
      ...store,
      write: async (name, options, job) => {
        const result = await noted(name, store.write(name, options, job));
        if (options.removes) await endsWithin(REMOVAL_WAIT_MS, this.#follow(name));
        return result;
      },
      writeTogether: (name, deadline, job) => noted(name, store.writeTogether(name, deadline, job)),
      erase: async (name, entry, deadline) => {
        const copies = await store.erase(name, entry, deadline);
        await endsWithin(deadline.remainingMs / 2, this.sweep(name.tenant));
        return copies;
      },
      delete: async (name, deadline) => {
        const collected = await store.delete(name, deadline);
        await endsWithin(deadline.remainingMs / 2, this.#follow(name));
        return collected;
      },
    };
  }

  /** It waits for the question's vector alone, and starts on any others that are missing. */
  async likenessIn(
    name: ChainName,
    chain: ChainReader,
    question: string,
    deadline: Deadline,
  ): Promise<ChainLikeness> {
    const { length } = chain.state;
    if (length < OBJECTS.least) return {};
    const held = this.#held.get(idOf(name));
    const { first = 0, vectors = [] } = held?.textStamp === textStampOf(chain) ? held : {};
    if (first + vectors.length < length || held?.stamp !== stampOf(chain)) void this.#follow(name);
    const made = vectors.flatMap((vector, at) => (vector?.length ? { vector, at } : []));
    if (made.length === 0) return { lack: this.embeddings.version ? 'noVectors' : 'noModel' };
    const [asked] = (await this.embeddings.ask([question], name.tenant, deadline)) ?? [];
    if (!asked) return { lack: 'noModel' };
    const scores = likeness(
      asked,
      made.map(({ vector }) => vector),
    );
    // The last few objects are in the window whether they are recalled or not.
    const missing = length - first - vectors.filter(Boolean).length;
    return {
      likeness: new Map(made.map(({ at }, place) => [first + at, scores[place]!])),
      lack: missing >= OBJECTS.least ? 'noVectors' : undefined,
    };
  }

  /** Removes the vectors of all that was erased, edited or deleted, here or by another gateway. */
  async sweep(onlyTenant?: string): Promise<void> {
    for (const set of await this.embeddings.stored('chain')) {
      if (set.kind !== 'chain' || set.tenant !== (onlyTenant ?? set.tenant)) continue;
      const stamp = await this.store.read(set, async (chain) => stampOf(chain)).catch(() => null);
      if (stamp !== this.#checked.get(idOf(set))) await this.#follow(set);
    }
  }

  #followSoon(name: ChainName): void {
    const id = idOf(name);
    if (this.#due.has(id)) return;
    this.#due.set(id, name);
    setTimeout(() => {
      this.#due.delete(id);
      void this.#follow(name);
    }, GATHER_MS).unref();
  }

  /** Settles, and never rejects, when the chain has been read and its lost texts' vectors are gone. */
  #follow(name: ChainName): Promise<void> {
    const id = idOf(name);
    const done = (this.#reading.get(id)?.done ?? Promise.resolve())
      .then(() => this.#read(name, id))
      .catch((error: unknown) => {
        this.log.debug({ error: messageOf(error) }, "A chain's vectors are not up to date");
      })
      .then(() => {
        if (this.#reading.get(id)?.done === done) this.#reading.delete(id);
      });
    this.#reading.set(id, { name, done });
    return done;
  }

  async #read({ tenant, scope, name }: ChainName, id: string): Promise<void> {
    const set = { kind: 'chain', tenant, scope, name } as const;
    const known = this.#held.get(id);
    const read = await unlessDeleted(
      this.store.read(set, (chain) =>
        unreadOf({ tenant, scope, name }, chain, known, this.embeddings),
      ),
    );
    if (!read) {
      this.#held.delete(id);
      await this.embeddings.replace(set, []);
      return;
    }
    const { held, texts } = read;
    // It was pushed out meanwhile, and some of its vectors will never come.
    if (held === known && !this.#held.has(id)) return this.#read(set, id);
    if (held === known && texts.length === 0) return;
    const from = held.vectors.length;
    // An edit that changed no text leaves recall by meaning unbroken.
    const earlier = known?.textStamp === held.textStamp ? known : undefined;
    for (const text of texts) {
      const vector = earlier?.vectors[held.first + held.vectors.length - earlier.first];
      held.vectors.push(!text ? NO_VECTOR : vector?.length ? vector : undefined);
    }
    // The cache reads a size only from a value that it has not seen.
    this.#held.delete(id);
    this.#held.set(id, held, { size: held.vectors.length + 1 });
    this.#checked.set(id, held.stamp);
    const places = texts.flatMap((text, at) => (text ? from + at : []));
    void this.embeddings[held === known ? 'add' : 'replace'](set, texts.filter(Boolean)).then(
      (vectors) => vectors?.forEach((vector, at) => (held.vectors[places[at]!] = vector)),
    );
  }
}

/** The texts that `known` lacks. If some that it had have changed, all of them, and a new `Held`. */
async function unreadOf(
  name: ChainName,
  chain: ChainReader,
  known: Held | undefined,
  embeddings: Embeddings,
): Promise<{ held: Held; texts: string[] } | undefined> {
  const { length } = chain.state;
  if (length < OBJECTS.least) return undefined;
  const stamp = stampOf(chain);
  const isCurrent = known?.stamp === stamp && length - known.first <= 1.5 * OBJECTS.reach;
  const held = isCurrent
    ? known
    : {
        name,
        stamp,
        textStamp: textStampOf(chain),
        first: Math.max(0, length - OBJECTS.reach),
        vectors: [],
      };
  const texts: string[] = [];
  for (let next = held.first + held.vectors.length; next < length;) {
    const entries = withinBytes(await chain.entries([[next, next + PAGE.objects]]), PAGE.bytes);
    for (const [at, body] of (await chain.bodies(entries)).entries()) {
      const entry = entries[at]!;
      const to = entry.role === 'tool' ? CHARS.result : CHARS.message;
      const text = isGone(entry) ? '' : searchText(body).trim();
      // Unless it is copied, the start of a text keeps all of that in memory.
      texts.push(structuredClone(embeddings.outgoing(text, { from: 0, to })));
    }
    next += entries.length;
  }
  return { held, texts };
}
