import {
  grantsOf,
  matchesAny,
  type Caller,
  type Grant,
  type RequestRecord,
} from '@hintgate/protocol';
import { firstOfEachSecond } from '@hintgate/text/per-second';
import { accountOf } from '@hintgate/access/callers';
import type { KeptRequest } from './kept-request';
import { outcomeOf } from './outcome';

const KEPT = 200;
const ALL_KEPT_A_SECOND = 1000;
const SLOW_MS = 100;

/** The newest requests that fit within a count and a size. */
class RequestList {
  readonly requests: KeptRequest[] = [];
  #bytes = 0;

  add(request: KeptRequest, maxBytes: number): void {
    this.requests.push(request);
    this.#bytes += request.bytes;
    this.trim(maxBytes);
  }

  trim(maxBytes: number): void {
    while (this.requests.length > KEPT || this.#bytes > maxBytes)
      this.#bytes -= (this.requests.shift() as KeptRequest).bytes;
  }
}

function covers(mine: Grant, theirs: Grant): boolean {
  return (
    theirs.sources.every((pattern) => matchesAny(mine.sources, pattern)) &&
    theirs.scopes.every((pattern) => matchesAny(mine.scopes, pattern)) &&
    (mine.documents !== 'none' || theirs.documents === 'none') &&
    (mine.chains !== 'none' || theirs.chains === 'none')
  );
}

/** A caller sees its own, and an admin others' too, but never what wider grants were used for. */
function maySee(viewer: Caller, caller: Caller): boolean {
  const isOwn = accountOf(viewer) === accountOf(caller);
  const usable = grantsOf(viewer).filter(({ admin }) => admin || isOwn);
  return grantsOf(caller).every((theirs) => usable.some((mine) => covers(mine, theirs)));
}

/** One tenant's latest requests on this gateway, in memory. The audit log is the lasting record. */
export class RecentRequests {
  // The lists are separate, so that no flood of quick requests or refusals pushes out slow ones.
  readonly #lists = { slow: new RequestList(), failed: new RequestList(), rest: new RequestList() };
  #listBytes = 0;
  readonly #isAmongFirst = firstOfEachSecond(ALL_KEPT_A_SECOND);

  /** Sets the most memory that it may hold. */
  limitTo(bytes: number): void {
    const lists = Object.values(this.#lists);
    this.#listBytes = bytes / lists.length;
    for (const list of lists) list.trim(this.#listBytes);
  }

  /** Past this rate a quick, good request would be pushed out before anyone could look at it. */
  wants(record: RequestRecord): boolean {
    if (this.#isAmongFirst(record.at)) return true;
    return (record.span.duration ?? 0) >= SLOW_MS || outcomeOf(record) !== 'ok';
  }

  add(request: KeptRequest): void {
    const { slow, failed, rest } = this.#lists;
    const list = request.durationMs >= SLOW_MS ? slow : request.outcome === 'ok' ? rest : failed;
    list.add(request, this.#listBytes);
  }

  get all(): KeptRequest[] {
    return Object.values(this.#lists).flatMap(({ requests }) => requests.toReversed());
  }

  /** Newest first. */
  visibleTo(viewer: Caller): KeptRequest[] {
    return this.all.filter(({ caller }) => maySee(viewer, caller)).sort((a, b) => b.at - a.at);
  }
}
