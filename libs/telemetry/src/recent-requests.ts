import { matchesAny, type Caller, type RequestRecord } from '@hintgate/protocol';
import { firstOfEachSecond } from '@hintgate/text/per-second';
import { accountOf } from '@hintgate/access/callers';
import type { KeptRequest } from './kept-request';
import { outcomeOf } from './outcome';

const KEPT = 200;
const ALL_KEPT_A_SECOND = 1000;
const SLOW_MS = 100;

class Latest {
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

const covers = (mine: readonly string[], theirs: readonly string[]): boolean =>
  theirs.every((pattern) => matchesAny(mine, pattern));

/** A caller sees its own, and an admin others' too, but never what wider grants were used for. */
function maySee(viewer: Caller, caller: Caller): boolean {
  return (
    (viewer.admin || accountOf(viewer) === accountOf(caller)) &&
    covers(viewer.sources, caller.sources) &&
    covers(viewer.scopes, caller.scopes) &&
    (viewer.documents !== 'none' || caller.documents === 'none') &&
    (viewer.chains !== 'none' || caller.chains === 'none')
  );
}

/** One tenant's latest requests on this gateway, in memory. The audit log is the lasting record. */
export class RecentRequests {
  // Apart, so that no flood of quick requests or of refusals pushes out the slow ones.
  readonly #lists = { slow: new Latest(), failed: new Latest(), rest: new Latest() };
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

  /** Newest first. */
  visibleTo(viewer: Caller): KeptRequest[] {
    return Object.values(this.#lists)
      .flatMap(({ requests }) => requests.toReversed())
      .filter(({ caller }) => maySee(viewer, caller))
      .sort((a, b) => b.at - a.at);
  }
}
