// Indexing a folder of 1,000 generated PDFs, and starting again on it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readRetrievalSet } from '../eval/retrieval';
import { pdfOf, type Drawn } from '../support/office-files';
import { startProduct } from '../support/product';
import { scratchFolder } from '../support/scratch';
import { memoryOf } from './memory';

const FILES = 1000;
const PAGES = 3;
const LINES = 40;
const SAMPLE_MS = 100;

/** Returns the folder's size in bytes. */
function fill(folder: string, text: string) {
  const lines = text.replace(/[^ -~]/g, '').match(/.{1,90} /g)!;
  let [used, bytes] = [0, 0];
  const page = () =>
    Array.from({ length: LINES }, (_, at): Drawn => [
      50,
      60 + 14 * at,
      lines[used++ % lines.length]!,
    ]);
  for (let file = 0; file < FILES; file++) {
    const pdf = pdfOf(Array.from({ length: PAGES }, page));
    writeFileSync(join(folder, `${file}.pdf`), pdf);
    bytes += pdf.length;
  }
  return bytes;
}

export default async function benchmarkFiles(dataFolder: string) {
  const { documents } = readRetrievalSet(join(dataFolder, 'retrieval/scifact'));
  const [path, folder] = [scratchFolder(), scratchFolder()];
  const bytes = fill(path, documents.map(({ text }) => text).join(' '));
  console.log(`${FILES} PDFs of ${PAGES} pages and ${Math.round(bytes / FILES / 1000)} kB`);
  const config = { sources: { files: { type: 'files', path } } };
  const question = { question: 'cell', format: 'text', timeout_ms: 10_000 };
  const table: Record<string, unknown> = {};
  for (const run of ['first start', 'restart']) {
    const started = performance.now();
    const product = await startProduct({ config, folder, mode: 'embedded' });
    let peak = 0;
    const sampler = setInterval(() => {
      try {
        peak = Math.max(peak, memoryOf(product.first.pid).now);
      } catch {
        // A parser ended while it was being measured.
      }
    }, SAMPLE_MS);
    let text: string;
    do ({ text } = await product.call('mcp.context', question));
    while (text.includes('still being indexed'));
    if (/could not be read|\[none\]/.test(text)) throw new Error(text);
    const seconds = (performance.now() - started) / 1000;
    await sleep(SAMPLE_MS);
    clearInterval(sampler);
    table[run] = {
      seconds: Number(seconds.toFixed(1)),
      'pages a second': Math.round((FILES * PAGES) / seconds),
      'peak MB, with parsers': peak,
    };
    await product.stop();
  }
  console.table(table);
}
