import type { Vector } from '@hintgate/protocol';

export type Progress = (done: number, total: number) => void;

/** One way to run an embedding model. Any call may reject, with a message that names the cause. */
export interface Model {
  /** Equal names mean equal vectors for equal texts. */
  readonly name: string;
  /** How much background work one call takes, and how many such calls may run at once. */
  readonly batch: { texts: number; chars: number; atOnce: number };
  /** How long a request waits for `embedNow`. */
  readonly waitMs: number;
  /** Gets what the model needs, tells how far that is, and then tries it on the texts. */
  prepare(texts: string[], onProgress: Progress, signal: AbortSignal): Promise<Vector[]>;
  /** For a request, so it waits behind no background work. */
  embedNow(texts: string[]): Promise<Vector[]>;
  embed(texts: string[], signal: AbortSignal): Promise<Vector[]>;
  close?(): Promise<void>;
}
