import type { Form, Item, Rows } from '@hintgate/protocol';
import { clip, CONTROLS, escapeControls, oneLine } from '@hintgate/text/clip';
import { mapPaced, type Pace } from '@hintgate/text/pace';
import { countTokensCached, headWithinTokens } from '@hintgate/text/tokens';
import { lazyForm } from '../hint';
import { Measures } from './measures';
import type { Layout, Packed, PackedPart, Part } from './pack';
import { headerText, rowText } from './rows';

const MESSAGE_CHARS = 400;
const CONTROLS_BUT_LINE_FEED = new RegExp(`[${CONTROLS.source}--\\n]`, 'gv');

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

function partText(packed: PackedPart): string {
  const { part, forms, omitted, shortened } = packed;
  const { status, message, notes = [] } = part.report;
  const isEmpty = forms.length + omitted === 0;
  if (part.optional && isEmpty && status === 'ok') return '';
  const sources = sourcesOf(part);
  const named = sources.length > 0 && sources[0] !== part.name;
  let text = `## ${part.name}${named ? ` (${sources.join(', ')})` : ''}`;
  if (message) text += `\n[${status}: ${clip(oneLine(message), MESSAGE_CHARS)}]`;
  if (part.header !== undefined) text += `\n${part.header}`;
  forms.forEach((form, at) => {
    text += `\n${sources.length > 1 ? withSource(form.text(), part.items[at]!) : form.text()}`;
  });
  if (isEmpty && part.shape) text += part.header === undefined ? '\n[none]' : '\n[no rows]';
  // Notes are about the items, and go when all of those do.
  if (forms.length > 0 || isEmpty) for (const note of notes) text += `\n${note}`;
  return omitted + shortened > 0 ? `${text}\n${cutText(packed)}` : text;
}

/** Whatever a hint wrote, its only control characters are then line feeds. A tab is an indent. */
const printable = (text: string): string =>
  text.replace(CONTROLS_BUT_LINE_FEED, (control) =>
    control === '\t' ? '    ' : escapeControls(control),
  );

const formText = (form: Form): string => printable(form.text());

export const textLayout: Layout = {
  textOf: formText,
  measures: new Measures(formText),
  joiningTokens(text, { source, name }, parts) {
    // A line break after punctuation shares its token.
    const lineBreak = /[\p{L}\p{N}]/u.test(text.slice(-1)) ? 1 : 0;
    const labelled = parts.some(({ sources }) => sources && sources.length > 1);
    return lineBreak + (labelled ? (name === undefined ? 2 : 3) + countTokensCached(source) : 0);
  },
  render: (parts) => printable(parts.map(partText).filter(Boolean).join('\n')),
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
    const shorter = CELL_CHARS.filter((chars) => whole.length > chars).map((chars) =>
      lazyForm(
        () => rowText(row.map((cell) => clipCell(cell, chars))),
        () => row,
      ),
    );
    return { source, forms: [{ text: () => whole, json: () => row }, ...shorter] };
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
