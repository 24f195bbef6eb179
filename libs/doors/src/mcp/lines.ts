import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { LIMITS } from '@hintgate/protocol';

const LINE_FEED = 10;

/**
 * Calls `onLine` with each line, or with undefined for one past the limit of a body, until the input
 * ends. Not readline, which has no limit and in later Nodes also splits at a U+2028 inside a string.
 */
export async function readLines(
  input: Readable,
  onLine: (line: string | undefined) => void,
): Promise<void> {
  let parts: Buffer[] = [];
  let bytes = 0;
  const add = (part: Buffer): void => {
    bytes += part.length;
    if (bytes <= LIMITS.bodyBytes) parts.push(part);
  };
  const endLine = (): void => {
    const line = bytes <= LIMITS.bodyBytes ? Buffer.concat(parts).toString() : undefined;
    parts = [];
    bytes = 0;
    if (line?.trim() !== '') onLine(line);
  };
  input.on('data', (chunk: Buffer) => {
    let start = 0;
    for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
      add(chunk.subarray(start, end));
      endLine();
    }
    add(chunk.subarray(start));
  });
  // A pipe that breaks has ended too.
  await finished(input, { writable: false }).catch(() => {});
  endLine();
}
