import { setTimeout as sleep } from 'node:timers/promises';
import { steadyNow, type Indexing } from '@hintgate/protocol';
import type { Config } from '@hintgate/runtime/config/load';

const POLL_MS = 100;
const REPORT_MS = 5000;
const LONGEST_MS = 120_000;

function progressOf({ kind, of, source, done = 0, total }: Indexing): string {
  if (kind === 'model') {
    const share = `${Math.round(done / 1e6)} of ${Math.round((total ?? 0) / 1e6)} MB`;
    return done === (total ?? 0)
      ? 'Starting the embedding model'
      : `Downloading the embedding model: ${share}`;
  }
  const work = kind === 'folder' ? `Reading the files of ${source}` : `Embedding ${of}`;
  return `${work}${total === undefined ? '' : `: ${done} of ${total}`}`;
}

/**
 * A server answers from a part of a folder, and by words until its vectors are there, but a command
 * has only one answer to give. So it waits a while, unless an index is in trouble. What was made by
 * then is kept for next time.
 */
export async function untilIndexed(
  { embeddings, sources }: Pick<Config, 'embeddings' | 'sources'>,
  indexing: () => Promise<Indexing[]>,
): Promise<void> {
  if (!embeddings && sources.every(({ info }) => info.type !== 'files')) return;
  const started = steadyNow();
  for (let reported = started; steadyNow() - started < LONGEST_MS; await sleep(POLL_MS)) {
    // No command recalls from a chain.
    const all = (await indexing()).filter(({ of }) => of !== 'chain');
    if (all.length === 0 || all.some(({ problem }) => problem)) return;
    const first = all.find(({ kind }) => ['model', 'folder', 'vectors'].includes(kind));
    // Stored values may never stand still, and a request waits for them by itself.
    if (!first && all.every(({ kind }) => kind === 'values')) return;
    if (!first || steadyNow() - reported < REPORT_MS) continue;
    reported = steadyNow();
    process.stderr.write(`${progressOf(first)}\n`);
  }
}
