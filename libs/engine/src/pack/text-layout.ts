import type { Item, Rows } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { mapPaced, type Pace } from '@hintgate/text/pace';
import { countTokensCached, headWithinTokens, startsToken } from '@hintgate/text/tokens';
import { countTokensByWord } from '@hintgate/text/word-tokens';
import { LazyForm, measureOf, printable } from './measures';
import type { Layout, Packed, PackedPart, Part, Piece } from './pack';
import { headerText, rowText } from './rows';

const MESSAGE_CHARS = 400;
/** Headings and notes that are longer in all are left to a count that can pause. */
const QUICK_CHARS = 6000;

function sourcesOf({ items, sources }: Part): string[] {
  const [first] = items;
  if (!first) return sources ?? [];
  if (items.every(({ source }) => source === first.source)) return [first.source];
  return [...new Set(items.map(({ source }) => source))];
}

function cutText({ part, omitted, shortened }: PackedPart): string {
  const cuts = [
    omitted > 0 ? `${omitted} omitted` : '',
    shortened > 0 ? `${shortened} shortened` : '',
  ];
  const remedy = part.remedy ? `${part.remedy}, or raise max_tokens` : 'raise max_tokens for more';
  return `[${cuts.filter(Boolean).join(', ')} to fit; ${remedy}]`;
}

/** Says which source an item is from: before its text, or in the note that follows its name. */
function withSource(text: string, { source, name }: Item): string {
  if (name === undefined) return `[${source}] ${text}`;
  const rest = text.slice(name.length);
  return `${name} (in ${source}${rest.startsWith(' (') ? `, ${rest.slice(2)}` : `)${rest}`}`;
}

function addLines(lines: Piece[], packed: PackedPart): void {
  const { part, forms, omitted, shortened } = packed;
  const { status, message, notes = [] } = part.report;
  const isEmpty = forms.length + omitted === 0;
  if (part.optional && isEmpty && status === 'ok') return;
  const add = (text: string): number => lines.push(printable(text));
  const sources = sourcesOf(part);
  const named = sources.length > 0 && sources[0] !== part.name;
  add(`## ${part.name}${named ? ` (${sources.join(', ')})` : ''}`);
  if (message) add(`[${status}: ${clip(oneLine(message), MESSAGE_CHARS)}]`);
  if (part.header !== undefined) add(part.header);
  forms.forEach((form, at) => {
    if (sources.length > 1) add(withSource(form.text(), part.items[at]!));
    else lines.push(measureOf(form, 'text'));
  });
  if (isEmpty && part.shape) add(part.header === undefined ? '[none]' : '[no rows]');
  // Notes are about the items, and go when all of those do.
  if (forms.length > 0 || isEmpty) notes.forEach(add);
  if (omitted + shortened > 0) add(cutText(packed));
}

export const textLayout: Layout = {
  format: 'text',
  separator: '\n',
  joiningTokens(parts) {
    const labelled = parts.some(({ sources }) => sources && sources.length > 1);
    // A line break after punctuation shares its token.
    return ({ endsInWord }, { source, name }) =>
      Number(endsInWord) +
      (labelled ? (name === undefined ? 2 : 3) + countTokensCached(source) : 0);
  },
  piecesOf(parts) {
    const lines: Piece[] = [];
    for (const part of parts) addLines(lines, part);
    return lines;
  },
  quickCount(lines) {
    let [total, charsLeft] = [0, QUICK_CHARS];
    for (let at = 0; at < lines.length; at++) {
      const [line, isLast] = [lines[at]!, at === lines.length - 1];
      let tokens: number | undefined;
      if (typeof line !== 'string') tokens = line.tokensAsLine(isLast);
      else if (startsToken(line) && (charsLeft -= line.length) >= 0)
        tokens = countTokensByWord(isLast ? line : `${line}\n`);
      if (tokens === undefined) return undefined;
      total += tokens;
    }
    return total;
  },
};

export function textOf({ text }: Packed, budget: number): string {
  return text ?? headWithinTokens('[all cut; raise max_tokens]', budget);
}

/** Cells are shortened to this before rows are cut. */
const CELL_CHARS = [4000, 1000, 200];

/** A statement's rows, which in the text form share the budget with the hints. */
export async function rowsPart(
  { columns, rows, truncated, notes = [] }: Rows,
  source: string,
  pace: Pace,
): Promise<Part> {
  const itemOf = (row: Rows['rows'][number]): Item => {
    const whole = rowText(row);
    const shorter = CELL_CHARS.filter((chars) => whole.length > chars).map(
      (chars) =>
        new LazyForm(
          () => rowText(row.map((cell) => clipCell(cell, chars))),
          () => row,
        ),
    );
    return {
      source,
      forms: [
        new LazyForm(
          () => whole,
          () => row,
        ),
        ...shorter,
      ],
    };
  };
  const more = `More rows exist than these ${rows.length}; narrow the query or raise max_rows.`;
  return {
    name: 'rows',
    items: await mapPaced(rows, itemOf, pace),
    weight: 6,
    shape: 'list',
    report: {
      status: 'ok',
      notes: (truncated ? [more, ...notes] : notes).map((note) => `[${note}]`),
    },
    remedy: 'narrow the query',
    sources: [source],
    header: headerText(columns),
  };
}

function clipCell(cell: Rows['rows'][number][number], chars: number): Rows['rows'][number][number] {
  if (cell === null || (typeof cell !== 'string' && typeof cell !== 'object')) return cell;
  return clip(typeof cell === 'string' ? cell : JSON.stringify(cell), chars);
}
