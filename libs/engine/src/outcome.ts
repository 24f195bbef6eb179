import { HintgateError } from '@hintgate/protocol';

/** How a step ended. Steps hand failures on as values, since most cost only one hint. */
export type Outcome<T> =
  | { value: T; error?: undefined }
  | { value?: undefined; error: HintgateError };

export function valueOf<T>(outcome: Outcome<T>): T {
  if (outcome.error) throw outcome.error;
  return outcome.value;
}

/** Where the parts of a step's value came from. */
export interface Provenance {
  /** No source had to be asked for any of it. */
  cached: boolean;
  /** Part of it can change with no change of version, so no cache may keep the reply. */
  volatile?: boolean;
  /** The oldest value that stood in for a source that is down. */
  stale?: { ageMs: number; cause: HintgateError };
}

export function addProvenance(whole: Provenance, { cached, volatile, stale }: Provenance): void {
  whole.cached &&= cached;
  if (volatile) whole.volatile = true;
  if (stale && stale.ageMs >= (whole.stale?.ageMs ?? 0)) whole.stale = stale;
}

/** Anything but a HintgateError is a bug of ours, and fails the request. */
export function expected(error: unknown): HintgateError {
  if (error instanceof HintgateError) return error;
  throw error;
}
