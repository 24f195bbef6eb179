import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { PDFPageProxy } from 'pdfjs-dist';
import { Outline, type Parsed } from '../sections';
import { ENCRYPTED, Unreadable } from '../unreadable';
import { blocksOfPages } from './pdf-blocks';
import { rowsOf, type Row, type Run } from './pdf-rows';

// The library wants this class as it loads, and uses it only to draw.
(globalThis as { DOMMatrix?: unknown }).DOMMatrix ??= Object;
const { getDocument, OPS, VerbosityLevel } = await import('pdfjs-dist/legacy/build/pdf.mjs');
// @ts-expect-error It has no types. Once it is loaded, the library does not look for its file.
await import('pdfjs-dist/legacy/build/pdf.worker.mjs');

/** The build copies the library's character maps and fonts to this folder. */
const LIBRARY = dirname(createRequire(import.meta.url).resolve('#dist/pdf/LICENSE'));
const NAMED_PAGES = 10;
/** What a font without a map to Unicode gives. */
const NO_LETTER = /[\p{Cc}\p{Co}\ufffd]/gu;

/** The page's text in the order in which it is drawn, each run placed along its own direction. */
async function runsOf(page: PDFPageProxy): Promise<Run[]> {
  const { items } = await page.getTextContent();
  const runs = items.flatMap((item): Run | [] => {
    if (!('str' in item) || !item.str.trim()) return [];
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = item.transform as number[];
    const isVertical = item.dir === 'ttb';
    const angle = isVertical ? -Math.PI / 2 : Math.atan2(b, a);
    const left = x * Math.cos(angle) + y * Math.sin(angle);
    return {
      text: item.str,
      left,
      right: left + (isVertical ? item.height : item.width),
      baseline: x * Math.sin(angle) - y * Math.cos(angle),
      isTurned: !isVertical && Math.abs(angle) > 0.1,
      size: Math.hypot(c, d) || 1,
    };
  });
  const all = runs.map(({ text }) => text).join('');
  if (all.replace(NO_LETTER, '').length < all.length / 2) return [];
  return runs.map((run) => ({ ...run, text: run.text.replace(NO_LETTER, ' ') }));
}

/** Pictures are too costly to decode, but placing one leaves its trace among the operators. */
async function isBlank(page: PDFPageProxy): Promise<boolean> {
  const { fnArray } = await page.getOperatorList();
  return fnArray.length < 50 && !fnArray.includes(OPS.transform);
}

function whyUnread(pages: number[], total: number): string {
  const which = pages.slice(0, NAMED_PAGES).join(', ') + (pages.length > NAMED_PAGES ? ', …' : '');
  const subject =
    pages.length === total
      ? 'it has'
      : pages.length === 1
        ? `page ${which} has`
        : `pages ${which} have`;
  return `${subject} no text, as with a scan. Run it through text recognition (OCR)`;
}

export async function parsePdf(bytes: Buffer): Promise<Parsed> {
  const task = getDocument({
    data: new Uint8Array(bytes),
    // Without these maps, Chinese and Japanese text comes out empty.
    cMapUrl: join(LIBRARY, 'cmaps/'),
    standardFontDataUrl: join(LIBRARY, 'standard_fonts/'),
    isEvalSupported: false,
    maxImageSize: 1,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const document = await task.promise.catch((error: Error) => {
      throw error.name === 'PasswordException' ? new Unreadable(ENCRYPTED) : error;
    });
    const pages: Row[][] = [];
    const withoutText: number[] = [];
    for (let number = 1; number <= document.numPages; number++) {
      try {
        const page = await document.getPage(number);
        const rows = rowsOf(await runsOf(page));
        if (rows.length === 0 && !(await isBlank(page))) withoutText.push(number);
        page.cleanup();
        pages[number - 1] = rows;
      } catch {
        // A damaged page costs only itself.
        withoutText.push(number);
        pages[number - 1] = [];
      }
    }
    const outline = new Outline();
    blocksOfPages(pages).forEach((blocks, at) => outline.add({ page: at + 1 }, blocks));
    const sections = outline.finish();
    const isMissing = withoutText.length > 0 || sections.length === 0;
    const total = sections.length > 0 ? pages.length : withoutText.length;
    return { sections, unread: isMissing ? whyUnread(withoutText, total) : undefined };
  } finally {
    await task.destroy();
  }
}
