export interface Heading {
  /** Its first line, counted from 0. */
  start: number;
  /** The first line after it. */
  end: number;
  level: number;
  text: string;
}

const FENCE = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})(.*)$/s;
/** The pattern's time grows with the square of a run of backticks. */
const FENCE_CHARS = 200;
const HASHES = /^ {0,3}(#{1,6})[ \t\u00a0\u3000](.*)$/s;
const UNDERLINE = /^ {0,3}(?:(=+)|-{2,})$/;
const NO_PARAGRAPH = /^(?: {4}|\t|\s*(?:[-*+>|]|\d+[.)])(?:\s|$))/;
const ADORNMENT = /^([=\-~^"'`#*+])\1{2,}$/;
const EQUALS = /^(={1,6}) (.+)$/;

/** Headings with hashes or an underline, but none inside fenced code or a comment. */
function markdownHeadings(lines: string[]): Heading[] {
  const headings: Heading[] = [];
  let fence: string | undefined;
  let inComment = false;
  /** How many lines the open paragraph has. */
  let paragraph = 0;
  lines.forEach((line, at) => {
    const [, marks, info] = FENCE.exec(line.slice(0, FENCE_CHARS)) ?? [];
    const linesBefore = paragraph;
    paragraph = 0;
    if (fence !== undefined) {
      if (marks?.startsWith(fence) && !info) fence = undefined;
    } else if (inComment || line.trimStart().startsWith('<!--')) inComment = !line.includes('-->');
    else if (marks) fence = marks;
    else {
      const [, hashes, text = ''] = HASHES.exec(line) ?? [];
      const underline = UNDERLINE.exec(line);
      const above = lines[at - 1] ?? '';
      if (hashes) {
        const bare = text.replace(/\s(?:#+|\{#[\w-]+\})$/, '');
        headings.push({ start: at, end: at + 1, level: hashes.length, text: bare });
      } else if (underline && linesBefore === 1 && !NO_PARAGRAPH.test(above)) {
        headings.push({ start: at - 1, end: at + 1, level: underline[1] ? 1 : 2, text: above });
      } else if (line && !underline) paragraph = linesBefore + 1;
    }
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
