import type { Readable } from 'node:stream';
import { BodyText } from '../rpc/parse-body';

const LINE_FEED = 10;

/**
 * The lines of `input`. This is not readline, which has no limit on a line, and in later Nodes also
 * splits at a U+2028 inside a string.
 */
export async function* linesOf(input: Readable): AsyncGenerator<BodyText> {
  let line = new BodyText();
  try {
    for await (const chunk of input as AsyncIterable<Buffer>) {
      let start = 0;
      for (let end; (end = chunk.indexOf(LINE_FEED, start)) >= 0; start = end + 1) {
        line.add(chunk.subarray(start, end));
        yield line;
        line = new BodyText();
      }
      line.add(chunk.subarray(start));
    }
  } catch {
    // A pipe that breaks has ended too.
  }
  yield line;
}
