import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { messageOf, type KnowledgeEntry } from '@hintgate/protocol';
import { mapPaced, Pace } from '@hintgate/text/pace';
import type { FileToParse, Paged, Parsed } from './content';

/** More YAML than this would hold up other requests, and less is not worth starting a thread for. */
const THREAD_BYTES = 96 * 1024;

async function parseOnThread(files: FileToParse[]): Promise<Parsed[]> {
  const program = createRequire(import.meta.url).resolve('#dist/knowledge-parser.js');
  const worker = new Worker(program, { workerData: files, execArgv: [] });
  const [replies] = (await once(worker, 'message')) as [string[]];
  const pace = new Pace();
  const all = await mapPaced(replies, (reply) => JSON.parse(reply) as Paged, pace);
  for (const { content, pages } of all) {
    const read = await mapPaced(pages, (page) => JSON.parse(page) as KnowledgeEntry[], pace);
    if (content) content.entries = read.flat();
  }
  return all.map(({ content, fault }) => (content ? { content } : { fault }));
}

/** It never rejects: a thread that runs out of memory is a fault of the files that it was given. */
export async function parseAll(files: FileToParse[]): Promise<Parsed[]> {
  if (files.length === 0) return [];
  if (files.reduce((sum, { bytes }) => sum + bytes.length, 0) <= THREAD_BYTES)
    return mapPaced(files, (await import('./parse')).parseFile);
  return parseOnThread(files).catch((error: unknown) =>
    files.map(({ path }) => ({ fault: `${path}: ${messageOf(error)}` })),
  );
}
