import { stripVTControlCharacters } from 'node:util';
import { DOCUMENT_LIMITS, isObject, type FeedDocument, type JsonObject } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { piecesOf } from '@hintgate/text/pieces';
import { parse } from 'yaml';
import { headingsOf, isMarkdown, type Heading } from './headings';

/** A longer section is cut further, so that its line stays near what was found. */
const SECTION_CHARS = 1500;
const HEADING_CHARS = 200;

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
  const lines = stripVTControlCharacters(content)
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const { title: given, description, ...fields } = isMarkdown(path) ? takeFrontMatter(lines) : {};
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

  let trail: Heading[] = [];
  headings.forEach((heading, at) => {
    trail = [...trail.filter(({ level }) => level < heading.level), heading];
    const titles = new Set(trail.map(({ text }) => clip(oneLine(text), HEADING_CHARS)));
    const title = [...titles].filter(Boolean).join(' > ') || undefined;
    const next = headings[at + 1];
    const body = lines.slice(heading.end, next?.start).join('\n');
    let line = heading.end + 1;
    let isFirst = at > 0;
    for (const piece of piecesOf(body, SECTION_CHARS)) {
      const text = piece.replace(/^\n+/, '');
      const start = isFirst ? heading.start + 1 : line + piece.length - text.length;
      line += piece.split('\n').length - 1;
      if (!text.trim()) continue;
      add(start, title, text.trimEnd());
      isFirst = false;
    }
    // A heading with nothing under it would be in no other title.
    if (isFirst && (!next || next.level <= heading.level)) add(heading.start + 1, title, '');
  });
  return documents;
}
