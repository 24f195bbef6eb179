import { parentPort, workerData } from 'node:worker_threads';
import type { FileToParse, Paged } from './content';
import { parseFile } from './parse';

const PAGE_ENTRIES = 500;

function paged(file: FileToParse): Paged {
  const parsed = parseFile(file);
  const entries = parsed.content?.entries.splice(0) ?? [];
  const pages = Array.from({ length: Math.ceil(entries.length / PAGE_ENTRIES) }, (_none, page) =>
    JSON.stringify(entries.slice(page * PAGE_ENTRIES, (page + 1) * PAGE_ENTRIES)),
  );
  return { ...parsed, pages };
}

parentPort!.postMessage((workerData as FileToParse[]).map((file) => JSON.stringify(paged(file))));
