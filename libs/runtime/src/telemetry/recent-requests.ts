import {
  matchesAny,
  type Caller,
  type ContextResult,
  type RequestRecord,
} from '@hintgate/protocol';
import { outcomeOf } from './outcome';

const KEPT = 200;
/** Slow and failed requests have a list of their own, so that a flood of good ones keeps them. */
const SLOW_MS = 250;
const REPLY_TOKENS = 8000;
const ROWS_KEPT = 10;
const TEXT_CHARS = 40_000;

class Ring {
  readonly records: RequestRecord[] = [];
  #next = 0;

  add(record: RequestRecord): void {
    this.records[this.#next] = record;
    this.#next = (this.#next + 1) % KEPT;
  }
}

/** Only what the console shows is held on to: never a chain's content, a document, or a large reply. */
function slimmed(record: RequestRecord): RequestRecord {
  const { params, facts } = record;
  const result = (facts.hints && !params?.chain_id ? record.result : undefined) as
    | ContextResult
    | undefined;
  const isSmall =
    result &&
    result.data === undefined &&
    (result.text?.length ?? 0) <= TEXT_CHARS &&
    (facts.tokens ?? 0) <= REPLY_TOKENS;
  if (isSmall && !params?.items && !params?.args) return record;
  const { scope_id, chain_id, question, query } = params ?? {};
  let kept: ContextResult | undefined = result && { hints: result.hints };
  if (result && (facts.tokens ?? 0) <= REPLY_TOKENS && (result.text?.length ?? 0) <= TEXT_CHARS) {
    const data =
      result.data && result.data.length > ROWS_KEPT ? result.data.slice(0, ROWS_KEPT) : result.data;
    kept =
      data === result.data
        ? result
        : { ...result, data, notes: [`Only the first ${ROWS_KEPT} rows are kept here.`] };
  }
  return { ...record, params: { scope_id, chain_id, question, query }, result: kept };
}

/** One tenant's latest requests on this gateway, in memory. The audit log is the lasting record. */
export class RecentRequests {
  readonly #latest = new Ring();
  readonly #notable = new Ring();

  add(record: RequestRecord): void {
    const kept = slimmed(record);
    this.#latest.add(kept);
    if ((record.span.duration ?? 0) >= SLOW_MS || outcomeOf(record) !== 'ok')
      this.#notable.add(kept);
  }

  /** Newest first: the viewer's own, or for an admin all, and only within the viewer's grants. */
  visibleTo(viewer: Caller): RequestRecord[] {
    const covers = (mine: readonly string[], theirs: readonly string[]): boolean =>
      theirs.every((pattern) => matchesAny(mine, pattern));
    const isVisible = ({ caller }: RequestRecord): boolean =>
      caller !== undefined &&
      (viewer.admin || caller.name === viewer.name) &&
      covers(viewer.sources, caller.sources) &&
      covers(viewer.scopes, caller.scopes) &&
      (viewer.documents !== 'none' || caller.documents === 'none') &&
      (viewer.chains !== 'none' || caller.chains === 'none');
    return [...new Set([...this.#latest.records, ...this.#notable.records])]
      .filter(isVisible)
      .sort((a, b) => b.span.start - a.span.start);
  }
}
