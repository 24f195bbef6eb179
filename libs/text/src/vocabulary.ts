import { once } from 'node:events';
import { createRequire } from 'node:module';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { GptEncoding } from 'gpt-tokenizer/GptEncoding';

// Loading the vocabulary takes time and memory that a request within its budget never needs.

type Ranks = (string | number[])[];

const require = createRequire(import.meta.url);
const RANKS = 'gpt-tokenizer/bpeRanks/o200k_base';
const SEND_RANKS = `const { parentPort, workerData } = require('node:worker_threads');
  parentPort.postMessage(require(workerData).default);`;

let loaded: GptEncoding | undefined;
let loading: Promise<void> | undefined;

const library = (): typeof GptEncoding =>
  (require('gpt-tokenizer/GptEncoding') as { GptEncoding: typeof GptEncoding }).GptEncoding;

const encodingOf = (ranks: Ranks): GptEncoding =>
  library().getEncodingApi('o200k_base', () => ranks);

/** The first call holds the event loop, unless `loadingVocabulary` was awaited before it. */
export const tokenizer = (): GptEncoding =>
  (loaded ??= encodingOf((require(RANKS) as { default: Ranks }).default));

/** Most of the time goes into parsing the list of tokens, so a thread does that. */
async function loadOnThread(): Promise<void> {
  const options = { eval: true, execArgv: [], workerData: require.resolve(RANKS) };
  const sent = once(new Worker(SEND_RANKS, options), 'message');
  library();
  const [ranks] = (await sent) as [Ranks];
  await nextTurn();
  loaded ??= encodingOf(ranks);
  await nextTurn();
}

/** Starts to load the vocabulary while other requests run. Undefined once it is loaded. */
export function loadingVocabulary(): Promise<void> | undefined {
  if (loaded) return undefined;
  return (loading ??= loadOnThread().finally(() => (loading = undefined)));
}
