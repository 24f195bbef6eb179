import { availableParallelism } from 'node:os';
import type { Vector } from '@hintgate/protocol';
import type { Model, Progress } from '../model';
import { cachedModelFolder, checkFolder, download, LOCAL_MODEL } from './model-files';
import { ModelThread } from './model-thread';

const MOST_THREADS = 4;

/** The model that runs in this process: on one thread for questions, and on others for indexing. */
export class LocalModel implements Model {
  readonly name = `${LOCAL_MODEL.repository} at ${LOCAL_MODEL.revision}`;
  readonly waitMs = 1000;
  readonly batch = {
    texts: 128,
    chars: 2000,
    atOnce: Math.min(MOST_THREADS, availableParallelism()),
  };
  readonly #folder: string;
  readonly #forQuestions: ModelThread;
  readonly #background: ModelThread[];

  /** With no folder of the user's, the model is downloaded. */
  constructor(private readonly ownFolder?: string) {
    const folder = (this.#folder = ownFolder ?? cachedModelFolder());
    this.#forQuestions = new ModelThread({ folder, isBackground: false });
    this.#background = Array.from(
      { length: this.batch.atOnce },
      () => new ModelThread({ folder, isBackground: true }),
    );
  }

  async prepare(texts: string[], onProgress: Progress, signal: AbortSignal): Promise<Vector[]> {
    if (this.ownFolder === undefined) await download(this.#folder, LOCAL_MODEL, onProgress, signal);
    else await checkFolder(this.#folder, LOCAL_MODEL);
    signal.throwIfAborted();
    return this.embedNow(texts);
  }

  embedNow(texts: string[]): Promise<Vector[]> {
    return this.#forQuestions.run({ kind: 'embed', texts });
  }

  /** Only one thread has the tokenizer, which takes as much memory as the model's layers do. */
  async embed(texts: string[], signal: AbortSignal): Promise<Vector[]> {
    signal.throwIfAborted();
    const tokens = await this.#forQuestions.run({ kind: 'tokenize', texts });
    signal.throwIfAborted();
    const [leastBusy] = this.#background.toSorted((a, b) => a.jobCount - b.jobCount);
    return leastBusy!.run({ kind: 'encode', tokens });
  }

  async close(): Promise<void> {
    await Promise.all([this.#forQuestions, ...this.#background].map((thread) => thread.close()));
  }
}
