import type { RpcError } from '@hintgate/protocol';

export interface ReadRequest {
  /** The number that the pool gave the source when it was opened. */
  source: number;
  name: string;
  input: unknown;
}

export interface SentJob {
  id: number;
  request: ReadRequest;
  canWait: boolean;
}

export type ToReader =
  | { type: 'open'; source: number; settings: unknown }
  | { type: 'close'; source: number }
  | { type: 'batch'; jobs: SentJob[] }
  | { type: 'exit' };

export type Outcome =
  | { status: 'done'; result: unknown; columnList?: number }
  | { status: 'failed'; error: RpcError };

export type FromReader =
  | { type: 'started' }
  | { type: 'loading'; isLoading: boolean }
  /** After an answer that `endsBatch`, the reader skips whatever is left of the batch. */
  | { type: 'answer'; id: number; outcome: Outcome; endsBatch: boolean };

/** A reader's cap, unless its engine asks for another. */
export const MEMORY_LIMIT_MB = 400;
/** What a reader's watchdog writes to stderr, followed by its cap, before it ends the process. */
export const OUT_OF_MEMORY = 'out of memory, at megabytes: ';
