import type { Form, HintReport, Item } from '@hintgate/protocol';
import { mapPaced, type Pace } from '@hintgate/text/pace';
import { countTokensInParts } from '@hintgate/text/tokens';
import { allocate, type Claim, type Share } from './allocate';
import type { Measure, Measures } from './measures';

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

/** How one format writes a reply. */
export interface Layout {
  textOf(form: Form): string;
  measures: Measures;
  /** What it takes to label an item with this text, and to join it to the next. */
  joiningTokens(text: string, item: Item, parts: Part[]): number;
  render(parts: PackedPart[]): string;
}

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
  let chars = 0;
  for (const part of parts) {
    const forms: Form[] = [];
    const before = chars;
    for (const item of part.items) {
      if (pace.due) await pace.pause();
      const form = item.forms[0] as Form;
      forms.push(form);
      chars += (layout.measures.known(form)?.text ?? layout.textOf(form)).length;
      if (chars > budget) return undefined;
    }
    const tokens = Math.ceil((chars - before) / USUAL_BYTES_PER_TOKEN);
    packed.push({ part, forms, omitted: part.report.omitted ?? 0, shortened: 0, tokens });
  }
  const text = layout.render(packed);
  const bytes = Buffer.byteLength(text);
  return bytes <= budget
    ? { parts: packed, text, tokens: Math.ceil(bytes / USUAL_BYTES_PER_TOKEN) }
    : undefined;
}

async function packedPart(
  part: Part,
  { levels, tokens }: Share,
  layout: Layout,
  pace: Pace,
): Promise<PackedPart> {
  let shortened = 0;
  const formAt = (level: number, index: number): Form => {
    const { forms } = part.items[index]!;
    if (level > 0 && layout.textOf(forms[level]!) !== layout.textOf(forms[0]!)) shortened++;
    return forms[level]!;
  };
  const forms = await mapPaced(levels, formAt, pace);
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
  const { measures } = layout;
  const tooLong = new Map<Form, Measure>();
  const cost = async (form: Form, item: Item): Promise<number> => {
    if (pace.due) await pace.pause();
    const measure =
      measures.known(form) ?? tooLong.get(form) ?? (await measures.take(form, budget, pace));
    if (measure.tokens > budget) tooLong.set(form, measure);
    return measure.tokens + layout.joiningTokens(measure.text, item, parts);
  };
  // Headings and notices are not known until the items are, so a try that is over is made again.
  for (let allowance = budget; ;) {
    const packed: PackedPart[] = [];
    for (const [at, share] of (await allocate(parts, allowance, cost)).entries())
      packed.push(await packedPart(parts[at]!, share, layout, pace));
    const text = layout.render(packed);
    const itemTokens = packed.reduce((sum, { tokens }) => sum + tokens, 0);
    // Bytes that are not the items' own take a token each at the most.
    let frameBytes = Buffer.byteLength(text);
    for (const { forms } of packed)
      for (const form of forms) frameBytes -= measures.known(form)?.bytes ?? 0;
    if (itemTokens + frameBytes <= budget * SAFE_SHARE)
      return { parts: packed, text, tokens: itemTokens + Math.round(frameBytes / 4) };
    const tokens = await countTokensInParts(text, pace);
    if (tokens <= budget) return { parts: packed, text, tokens };
    if (packed.every(({ forms }) => forms.length === 0))
      return { parts: packed, text: undefined, tokens: 0 };
    allowance = Math.min(allowance, itemTokens) - (tokens - budget);
  }
}
