import type { HintsResult } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { fitsTokens } from '@hintgate/text/tokens';
import { TOOL_LIMITS } from './tool';

interface Entry {
  name: string;
  description: string;
  params?: HintsResult['params'];
}

/** Such as `tickets(project, status?)`. */
export function signature({ name, params = [] }: Entry): string {
  const names = params.map((param) => `${param.name}${param.required ? '' : '?'}`);
  return names.length > 0 ? `${name}(${names.join(', ')})` : name;
}

export function entryLine(entry: Entry, descriptionChars: number): string {
  return `${signature(entry)}: ${clip(oneLine(entry.description), descriptionChars)}`;
}

function fullLine(entry: Entry): string {
  const params = (entry.params ?? []).flatMap(({ name, description }) =>
    description ? [`\n  ${name}: ${clip(oneLine(description), 300)}`] : [],
  );
  return entryLine(entry, 600) + params.join('');
}

/** The leading `texts` that fit. No token is shorter than a byte, so this bounds tokens too. */
export function withinBytes(texts: string[], bytes: number): string[] {
  let left = bytes;
  return texts.filter((text) => (left -= Buffer.byteLength(text) + 2) >= 0);
}

/** All that a caller may use. Where that is too long, entries that match `question` come first. */
export function hintsText({ hints, sources, skills }: HintsResult, question: string): string {
  const parts: [title: string, entries: Entry[]][] = [
    ['hints, for context_hint; (their params) go in params', hints],
    ['sources', sources.filter(({ name }) => !hints.some((hint) => hint.name === name))],
    ['skills, for skill', skills],
  ];
  const written = (linesOf: (entries: Entry[]) => string[]): string =>
    parts
      .filter(([, entries]) => entries.length > 0)
      .map(([title, entries]) => [`## ${title}`, ...linesOf(entries)].join('\n'))
      .join('\n');
  for (const line of [fullLine, signature]) {
    const text = written((entries) => entries.map(line));
    if (fitsTokens(text, TOOL_LIMITS.tokens)) return text || '[no hints]';
  }
  const words = question.toLowerCase().split(/\s+/).filter(Boolean).slice(0, 20);
  const matches = (entry: Entry): boolean =>
    words.some((word) => `${entry.name} ${entry.description}`.toLowerCase().includes(word));
  return written((entries) => {
    const ranked = [...new Set([...entries.filter(matches), ...entries])];
    const shown = withinBytes(ranked.map(signature), TOOL_LIMITS.tokens / 4);
    const more = entries.length - shown.length;
    return more > 0 ? [...shown, `[${more} more; give words of a name as question]`] : shown;
  });
}
