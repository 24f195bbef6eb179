import { stripVTControlCharacters } from 'node:util';
import { DOCUMENT_LIMITS, isObject, type FeedDocument, type JsonObject } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { parse } from 'yaml';
import { headingsOf, isMarkdown, Trail } from './headings';
import { piecesWithHeaders, SECTION_CHARS } from './tables';
import { visibleMarkdown, withoutBase64 } from './visible-text';

/** Takes YAML front matter out of `lines`. Values stay text, so that version 1.10 is not 1.1. */
function takeFrontMatter(lines: string[]): JsonObject {
  const start = lines.findIndex(Boolean);
  const end = lines.findIndex((line, at) => at > start && (line === '---' || line === '...'));
  if (lines[start] !== '---' || end < 0) return {};
  const block = lines.slice(start + 1, end).join('\n');
  if (block.length > DOCUMENT_LIMITS.metadataChars) return {};
  try {
    const fields: unknown = parse(block, {
      schema: 'failsafe',
      logLevel: 'error',
      maxAliasCount: 0,
    });
    if (!isObject(fields)) return {};
    lines.fill('', start, end + 1);
    return fields as JsonObject;
  } catch {
    // Then the dashes were rules, and what lies between them is text.
    return {};
  }
}

/** A file's sections. Each is titled by the headings above it, and named by its path and line. */
export function documentsOf(path: string, content: string): FeedDocument[] {
  const written = withoutBase64(stripVTControlCharacters(content).replace(/\r\n?/g, '\n'))
    .split('\n')
    .map((line) => line.trimEnd());
  const { title: given, description, ...fields } = isMarkdown(path) ? takeFrontMatter(written) : {};
  const lines = isMarkdown(path) ? visibleMarkdown(written) : written;
  const name = typeof given === 'string' ? given : '';
  const headings = [{ start: 0, end: 0, level: 0, text: name }, ...headingsOf(path, lines)];
  const documents: FeedDocument[] = [];
  const add = (line: number, title: string | undefined, text: string): void => {
    // A very long line has several pieces.
    const repeat = documents.at(-1)?.metadata?.line === line ? `#${documents.length}` : '';
    const metadata = { ...fields, path, line };
    documents.push({ id: `${path}:${line}${repeat}`, title, text, metadata });
  };
  if (typeof description === 'string') add(1, name || undefined, clip(description, SECTION_CHARS));

  const trail = new Trail();
  headings.forEach((heading, at) => {
    trail.enter(heading);
    const next = headings[at + 1];
    const pieces = piecesWithHeaders(lines.slice(heading.end, next?.start).join('\n'));
    pieces.forEach(({ linesBefore, text }, number) => {
      const start = at > 0 && number === 0 ? heading.start : heading.end + linesBefore;
      add(start + 1, trail.title, text);
    });
    // A heading with nothing under it would be in no other title.
    const isBare = at > 0 && pieces.length === 0 && (!next || next.level <= heading.level);
    if (isBare) add(heading.start + 1, trail.title, '');
  });
  return documents;
}
