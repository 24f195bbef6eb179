// The child process that runs everything on SQLite files. It has no event loop: it blocks on its pipe.
import { readSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { StringDecoder } from 'node:string_decoder';
import { Worker } from 'node:worker_threads';
import { columnRemover } from './repeated-columns';
import { lineSplitter } from './lines';
import { type Loading, type Message, type Reply } from './messages';
import { Reader } from './reader/reader';

const TRIVIAL_MS = 0.25;
const PAUSE_AFTER_MS = 8;

const reply = (message: Reply | Loading): void => writeFileSync(1, `${JSON.stringify(message)}\n`);

// Signals to the whole process group are for the parent, which lets running statements finish.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
new Worker(createRequire(import.meta.url).resolve('#dist/sqlite-watchdog.js'), {
  workerData: Number(process.argv[2]),
  // Otherwise Node would open this process's stdout as a stream, and make it non-blocking.
  stdout: true,
  stderr: true,
});

const removeRepeatedColumns = columnRemover();
const readers = new Map<number, Reader>();
let paused = false;
/** On statements that were not trivial, since the last pause. */
let spent = 0;

function load<T>(work: () => T): T {
  reply(true);
  try {
    return work();
  } finally {
    reply(false);
  }
}

function handle(message: Message): void {
  if (message[0] === 'resume') [paused, spent] = [false, 0];
  else if (message[0] === 'open') readers.set(message[1], new Reader(message[2], load));
  else if (message[0] === 'close') {
    readers.get(message[1])?.close();
    readers.delete(message[1]);
  } else if (!paused) {
    const start = performance.now();
    const [result, error] = readers.get(message[1])?.run(message[0], message[2]) ?? [];
    const took = performance.now() - start;
    if (took > TRIVIAL_MS) spent += took;
    paused = spent > PAUSE_AFTER_MS;
    removeRepeatedColumns(result);
    reply(error ? [paused, null, error] : [paused, result]);
  }
}

const buffer = Buffer.allocUnsafe(65_536);
const decoder = new StringDecoder();
const linesOf = lineSplitter();

function read(): number {
  try {
    return readSync(0, buffer);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EINTR') return read();
    throw error;
  }
}

reply([false, null]);
for (let bytes; (bytes = read()) > 0;) {
  // Statements that arrive together share a snapshot, which is newer than each of them.
  for (const line of linesOf(decoder.write(buffer.subarray(0, bytes)))) {
    handle(JSON.parse(line) as Message);
  }
  for (const reader of readers.values()) reader.endSnapshot();
}
process.exit();
