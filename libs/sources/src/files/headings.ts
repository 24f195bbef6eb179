import { clip, oneLine } from '@hintgate/text/clip';

export interface Heading {
  /** Its first line, counted from 0. */
  start: number;
  /** The first line after it. */
  end: number;
  level: number;
  text: string;
}

const HEADING_CHARS = 200;
const LINK = /!?\[([^[\]]{0,200})\]\([^()]{0,500}\)/g;
const FENCE = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})(.*)$/s;
/** The pattern's time grows with the square of a run of backticks. */
const FENCE_CHARS = 200;
const HASHES = /^ {0,3}(#{1,6})[ \t\u00a0\u3000](.*)$/s;
const UNDERLINE = /^ {0,3}(?:(=+)|-{2,})$/;
const NO_PARAGRAPH = /^(?: {4}|\t|\s*(?:[-*+>|]|\d+[.)])(?:\s|$))/;
const ADORNMENT = /^([=\-~^"'`#*+])\1{2,}$/;
const EQUALS = /^(={1,6}) (.+)$/;

/** For each line, whether it belongs to fenced code. */
export function fencedLines(lines: string[]): boolean[] {
  let fence: string | undefined;
  let inComment = false;
  return lines.map((line) => {
    const [, marks, info] = FENCE.exec(line.slice(0, FENCE_CHARS)) ?? [];
    if (fence !== undefined) {
      if (marks?.startsWith(fence) && !info) fence = undefined;
      return true;
    }
    if (inComment || line.trimStart().startsWith('<!--')) inComment = !line.includes('-->');
    else fence = marks;
    return fence !== undefined;
  });
}

/** Headings with hashes or an underline, but none inside fenced code. */
function markdownHeadings(lines: string[]): Heading[] {
  const headings: Heading[] = [];
  const isFenced = fencedLines(lines);
  /** How many lines the open paragraph has. */
  let paragraph = 0;
  lines.forEach((line, at) => {
    const linesBefore = paragraph;
    paragraph = 0;
    if (isFenced[at]) return;
    const [, hashes, text = ''] = HASHES.exec(line) ?? [];
    const underline = UNDERLINE.exec(line);
    const above = lines[at - 1] ?? '';
    if (hashes) {
      const bare = text.replace(/\s(?:#+|\{#[\w-]+\})$/, '');
      headings.push({ start: at, end: at + 1, level: hashes.length, text: bare });
    } else if (underline && linesBefore === 1 && !NO_PARAGRAPH.test(above)) {
      headings.push({ start: at - 1, end: at + 1, level: underline[1] ? 1 : 2, text: above });
    } else if (line && !underline) paragraph = linesBefore + 1;
  });
  return headings;
}

/** As in reStructuredText and plain text: each new kind of underline is one level further down. */
function underlinedHeadings(lines: string[]): Heading[] {
  const kinds: string[] = [];
  return lines.flatMap((line, at) => {
    const text = lines[at - 1] ?? '';
    const hasOverline = lines[at - 2] === line;
    if (!ADORNMENT.test(line) || !text || ADORNMENT.test(text)) return [];
    if (line.length < text.length - 2 || (lines[at - 2] && !hasOverline)) return [];
    const kind = `${line[0]}${hasOverline}`;
    if (!kinds.includes(kind)) kinds.push(kind);
    return { start: at - (hasOverline ? 2 : 1), end: at + 1, level: kinds.indexOf(kind) + 1, text };
  });
}

function asciidocHeadings(lines: string[]): Heading[] {
  return lines.flatMap((line, at) => {
    const [, marks, text = ''] = EQUALS.exec(line) ?? [];
    return marks ? { start: at, end: at + 1, level: marks.length, text } : [];
  });
}

export const isMarkdown = (path: string): boolean => /\.(mdx?|markdown|mdown|[qr]md)$/i.test(path);

/** The lines have no space at their ends. Source code has no headings. */
export function headingsOf(path: string, lines: string[]): Heading[] {
  if (isMarkdown(path)) return markdownHeadings(lines);
  if (/\.(adoc|asciidoc)$/i.test(path)) return asciidocHeadings(lines);
  return /\.(rst|txt)$|(^|\/)[^./]+$/i.test(path) ? underlinedHeadings(lines) : [];
}

/** The headings above a place in a file, which make its title. */
export class Trail {
  #headings: Pick<Heading, 'level' | 'text'>[] = [];

  enter(heading: Pick<Heading, 'level' | 'text'>): void {
    this.#headings = [...this.#headings.filter(({ level }) => level < heading.level), heading];
  }

  get title(): string | undefined {
    const titles = new Set(
      this.#headings.map(({ text }) => clip(oneLine(text).replace(LINK, '$1'), HEADING_CHARS)),
    );
    return [...titles].filter(Boolean).join(' > ') || undefined;
  }
}
