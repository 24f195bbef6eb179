import type { Form, HintReport, Item } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import { countTokensInParts } from '@hintgate/text/tokens';
import { allocate, type Claim, type Cost, type Share } from './allocate';
import { type Format, type Measure, measureOf } from './measures';

/** One hint's result, or a statement's rows, on its way into the reply. */
export interface Part extends Claim {
  name: string;
  /** Counts in `omitted` the items that were never built. */
  report: HintReport;
  /** Absent for a hint that failed, which has no place in `context`. */
  shape: 'list' | 'single' | undefined;
  remedy?: string;
  notesGiveWay?: boolean;
  /** For the text form: what its heading names, and a line under the heading. */
  sources?: string[];
  header?: string;
  /** The text form leaves it out when it has nothing to say. */
  optional?: boolean;
}

export interface PackedPart {
  part: Part;
  forms: Form[];
  omitted: number;
  shortened: number;
  tokens: number;
}

/** An item as it was measured, or text that goes around the items. */
export type Piece = Measure | string;

/** How one format writes a reply: as pieces, with a separator between them. */
export interface Layout {
  format: Format;
  separator: string;
  piecesOf(parts: PackedPart[]): Piece[];
  /** What it takes to label an item of these parts, and to join it to the next. */
  joiningTokens(parts: Part[]): (measure: Measure, item: Item) => number;
  /** The exact tokens of the whole, where they follow from those of its pieces. */
  quickCount?(pieces: Piece[]): number | undefined;
}

export const joined = (pieces: Piece[], { separator }: Layout): string =>
  pieces.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join(separator);

export interface Packed {
  parts: PackedPart[];
  /** Absent when not even the headings and notices fit. */
  text: string | undefined;
  tokens: number;
}

/** Where the items' counts add up to less than this share of the budget, the whole surely fits. */
const SAFE_SHARE = 0.9;

/** Of schemas and rows, which have more digits and punctuation than prose. */
const USUAL_BYTES_PER_TOKEN = 3;
/** The clock is read once for so many characters, since that costs more than most items do. */
const PACED_CHARS = 10_000;

/**
 * All the parts in full, if they are short enough to need no counting: text of N bytes is at most N
 * tokens. Its token counts are estimates.
 */
export async function packUncounted(
  parts: Part[],
  budget: number,
  layout: Layout,
  pace: Pace,
): Promise<Packed | undefined> {
  const packed: PackedPart[] = [];
  let [chars, pacedAt] = [0, 0];
  for (const part of parts) {
    const forms: Form[] = [];
    const before = chars;
    for (const item of part.items) {
      const form = item.forms[0] as Form;
      forms.push(form);
      chars += measureOf(form, layout.format).text.length;
      if (chars > budget) return undefined;
      if (chars - pacedAt < PACED_CHARS) continue;
      pacedAt = chars;
      if (pace.due) await pace.pause();
    }
    const tokens = Math.ceil((chars - before) / USUAL_BYTES_PER_TOKEN);
    packed.push({ part, forms, omitted: part.report.omitted ?? 0, shortened: 0, tokens });
  }
  const text = joined(layout.piecesOf(packed), layout);
  const bytes = Buffer.byteLength(text);
  return bytes <= budget
    ? { parts: packed, text, tokens: Math.ceil(bytes / USUAL_BYTES_PER_TOKEN) }
    : undefined;
}

async function packedPart(
  part: Part,
  { levels, tokens }: Share,
  { format }: Layout,
  pace: Pace,
): Promise<PackedPart> {
  let shortened = 0;
  const forms: Form[] = [];
  for (const level of levels) {
    const all = part.items[forms.length]!.forms;
    forms.push(all[level]!);
    if (level === 0) continue;
    if (measureOf(all[level]!, format).text !== measureOf(all[0]!, format).text) shortened++;
    if (pace.due) await pace.pause();
  }
  const omitted = (part.report.omitted ?? 0) + part.items.length - forms.length;
  return { part, forms, omitted, shortened, tokens };
}

/** Its notes took all its room, and then went with the last item, since they are about the items. */
const isCrowdedOut = ({ part, forms }: PackedPart): boolean =>
  part.notesGiveWay === true &&
  forms.length === 0 &&
  part.items.length > 0 &&
  Boolean(part.report.notes?.length);

/** Fits the parts into the budget, and never goes over it. Other requests run meanwhile. */
export async function pack(
  parts: Part[],
  budget: number,
  layout: Layout,
  pace: Pace,
): Promise<Packed> {
  const packed = await fitWithNotes(parts, budget, layout, pace);
  if (!packed.parts.some(isCrowdedOut)) return packed;
  const bare = (one: PackedPart): Part =>
    isCrowdedOut(one) ? { ...one.part, report: { ...one.part.report, notes: [] } } : one.part;
  const again = await fitWithNotes(packed.parts.map(bare), budget, layout, pace);
  return { ...again, parts: again.parts.map((one, at) => ({ ...one, part: parts[at]! })) };
}

async function fitWithNotes(
  parts: Part[],
  budget: number,
  layout: Layout,
  pace: Pace,
): Promise<Packed> {
  const joining = layout.joiningTokens(parts);
  const cost: Cost = (form, item) => {
    const measure = measureOf(form, layout.format);
    const tokens = measure.known(budget);
    return tokens === undefined
      ? measure.count(budget, pace).then(() => cost(form, item))
      : tokens + joining(measure, item);
  };
  // Headings and notices are not known until the items are, so a try that is over is made again.
  for (let allowance = budget; ;) {
    const packed: PackedPart[] = [];
    for (const [at, share] of (await allocate(parts, allowance, cost)).entries())
      packed.push(await packedPart(parts[at]!, share, layout, pace));
    const pieces = layout.piecesOf(packed);
    const itemTokens = packed.reduce((sum, { tokens }) => sum + tokens, 0);
    // Bytes that are not the items' own take a token each at the most.
    let frameBytes = pieces.length * layout.separator.length;
    for (const piece of pieces)
      if (typeof piece === 'string') frameBytes += Buffer.byteLength(piece);
    const tokens =
      itemTokens + frameBytes <= budget * SAFE_SHARE
        ? itemTokens + Math.round(frameBytes / 4)
        : (layout.quickCount?.(pieces) ?? (await countTokensInParts(joined(pieces, layout), pace)));
    if (tokens <= budget) return { parts: packed, text: joined(pieces, layout), tokens };
    if (pace.due) await pace.pause();
    if (packed.every(({ forms }) => forms.length === 0))
      return { parts: packed, text: undefined, tokens: 0 };
    allowance = Math.min(allowance, itemTokens) - (tokens - budget);
  }
}
