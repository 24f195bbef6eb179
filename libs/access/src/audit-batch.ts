import { randomUUID } from 'node:crypto';
import {
  LIMITS,
  type AuditEntry,
  type ErrorKind,
  type Recheck,
  type RequestRecord,
} from '@hintgate/protocol';
import type { AuditRow } from '@hintgate/store/access/audit-store';
import { clip } from '@hintgate/text/clip';
import { mapPaced } from '@hintgate/text/pace';
import type { AuditMasks } from '@hintgate/masking/audit-masks';

const FULL_ENTRIES = 2000;
const FULL_CHARS = 256_000;
/** What a row and its index entries take beyond the row's text. */
const ROW_BYTES = 250;
const LIST_ITEMS = 100;

const REFUSALS = new Set<ErrorKind>([
  'parse',
  'request',
  'method',
  'params',
  'unauthenticated',
  'forbidden',
  'busy',
]);

/**
 * Calls repeat themselves, so each distinct value is stored once, in `words`. An entry is a request
 * id, then in `cells` its time since the first entry, its duration, and an index for each field.
 */
interface Packed {
  ids: string[];
  cells: number[];
  words: (string | string[] | null)[];
}

const FIELDS = [
  'door',
  'method',
  'outcome',
  'reason',
  'scope_id',
  'chain_id',
  'hints',
  'sources',
  'question',
  'query',
  'model_call',
] as const;

const shortened = (name: string): string => clip(name, LIMITS.nameChars);
const linesOf = (value: unknown): unknown => (Array.isArray(value) ? value.join('\n') : value);
const listIn = (lines: string): string[] => lines.split('\n', LIST_ITEMS).map(shortened);

/** One caller's entries since the last write, which become one row of the log. */
export class AuditBatch {
  readonly #packed: Packed = { ids: [], cells: [], words: [null] };
  // Each of these gives the index in `words` of a text as it arrived, so that it is masked once.
  readonly #names = new Map<string, number>();
  readonly #lists = new Map<string, number>();
  readonly #questions = new Map<string, number>();
  readonly #queries = new Map<string, number>();
  /** Requests with one plan name their hints and sources by the very same lists. */
  readonly #sameLists = new Map<unknown[], number>();
  /** The places in `words` of the statements that each of these may mask further. */
  readonly #rechecked = new Map<Recheck, Set<number>>();
  #chars = 0;
  #origin = 0;
  #firstAt = Infinity;
  #lastAt = 0;

  constructor(
    private readonly tenant: string,
    private readonly caller: string,
    private readonly masks: AuditMasks,
  ) {}

  get full(): boolean {
    return this.#packed.ids.length >= FULL_ENTRIES || this.#chars >= FULL_CHARS;
  }

  add({ id, door, method, params, error, facts, span }: RequestRecord): void {
    const at = Date.now();
    this.#origin ||= at;
    this.#firstAt = Math.min(this.#firstAt, at);
    this.#lastAt = Math.max(this.#lastAt, at);
    const outcome = !error ? 'ok' : REFUSALS.has(error.kind) ? 'refused' : 'failed';
    const query = facts.maskedQuery
      ? this.#word(this.#queries, facts.maskedQuery, this.masks.maskedQuery)
      : this.#word(this.#queries, params?.query, this.masks.query);
    for (const recheck of facts.rechecks ?? []) {
      if (!this.#rechecked.has(recheck)) this.#rechecked.set(recheck, new Set());
      if (query > 0) this.#rechecked.get(recheck)!.add(query);
    }
    this.#packed.ids.push(id);
    this.#packed.cells.push(
      at - this.#origin,
      Math.round(span.duration ?? 0),
      this.#name(door),
      this.#name(method),
      this.#name(outcome),
      this.#name(error?.reason),
      this.#name(params?.scope_id),
      this.#name(params?.chain_id),
      this.#list(facts.hints ?? linesOf(params?.context_hint)),
      this.#list(facts.sources ?? params?.source),
      this.#word(this.#questions, params?.question, this.masks.question),
      query,
      this.#name(facts.modelCall && JSON.stringify(facts.modelCall)),
    );
  }

  async toRow(): Promise<AuditRow> {
    const { words } = this.#packed;
    await Promise.all(
      [...this.#rechecked].map(async ([recheck, places]) => {
        const mask = await recheck();
        if (mask) await mapPaced(places, (at) => (words[at] = mask(words[at] as string)));
      }),
    );
    const entries = JSON.stringify({ origin: this.#origin, ...this.#packed });
    return {
      id: randomUUID(),
      tenant: this.tenant,
      caller: this.caller,
      first_at: this.#firstAt,
      last_at: this.#lastAt,
      bytes: ROW_BYTES + Buffer.byteLength(entries),
      entries,
    };
  }

  #name(value: unknown): number {
    return this.#word(this.#names, value, (text) => text);
  }

  #list(value: unknown): number {
    if (!Array.isArray(value)) return this.#word(this.#lists, value, listIn);
    let index = this.#sameLists.get(value);
    if (index === undefined) this.#sameLists.set(value, (index = this.#list(value.join('\n'))));
    return index;
  }

  #word(
    known: Map<string, number>,
    text: unknown,
    stored: (text: string) => string | string[],
  ): number {
    if (typeof text !== 'string' || text === '') return 0;
    let index = known.get(text);
    if (index === undefined) {
      known.set(text, (index = this.#packed.words.push(stored(text)) - 1));
      this.#chars += text.length;
    }
    return index;
  }
}

/** An entry with its place in the log: by `time`, and within one millisecond by `key`. */
export interface PlacedEntry {
  time: number;
  key: string;
  entry: Omit<AuditEntry, 'at'>;
}

export function entriesOf(row: AuditRow): PlacedEntry[] {
  const { origin, ids, cells, words } = JSON.parse(row.entries) as Packed & { origin: number };
  // Rows that an earlier version wrote have fewer fields.
  const width = cells.length / ids.length;
  return ids.map((id, index) => {
    const [offset = 0, duration, ...indexes] = cells.slice(index * width, (index + 1) * width);
    const entry: Record<string, unknown> = { request_id: id, caller: row.caller || undefined };
    FIELDS.forEach((field, at) => (entry[field] = words[indexes[at] ?? 0] ?? undefined));
    entry.model_call &&= JSON.parse(entry.model_call as string);
    entry.hints ??= [];
    entry.sources ??= [];
    entry.duration_ms = duration;
    const key = `${row.id}_${String(index).padStart(4, '0')}`;
    return { time: origin + offset, key, entry: entry as PlacedEntry['entry'] };
  });
}
