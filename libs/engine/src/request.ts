import type { Call, ContextParams, Deadline, Scope } from '@hintgate/protocol';

/** A negotiated request, as its steps see it. */
export interface ContextRequest extends Scope {
  call: Call;
  params: ContextParams;
  /**
   * When to stop waiting for a source. It comes before the request's own deadline where there is
   * something else to do then: return a stale value, or go on with the other databases.
   */
  patience: Deadline;
}
