import type { Form, HintReport, Item } from '@hintgate/protocol';
import { countTokensInParts } from '@hintgate/text/tokens';
import { allocate, type Claim } from './allocate';

/** One hint's result, or a statement's rows, on its way into the reply. */
export interface Part extends Claim {
  name: string;
  /** Counts in `omitted` the items that were never built. */
  report: HintReport;
  /** Absent for a hint that failed, which has no place in `context`. */
  shape: 'list' | 'single' | undefined;
  remedy?: string;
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
  /** What an item takes in this form, with what joins it to the next. */
  tokensOf(form: Form, item: Item, parts: Part[]): number;
  render(parts: PackedPart[]): string;
}

export interface Packed {
  parts: PackedPart[];
  /** Absent when not even the headings and notices fit. */
  text: string | undefined;
  tokens: number;
}

/** Text this much longer than the budget cannot fit it, and is not worth counting. */
const CHARS_PER_TOKEN_AT_MOST = 16;
/** Far above what joining parts, headings and notices add to the sum of the items' counts. */
const SAFE_SHARE = 0.9;

/** Of schemas and rows, which have more digits and punctuation than prose. */
const USUAL_BYTES_PER_TOKEN = 3;

/**
 * All the parts in full, if they are short enough to need no counting: text of N bytes is at most N
 * tokens. Its token counts are estimates.
 */
export function packUncounted(parts: Part[], budget: number, layout: Layout): Packed | undefined {
  const packed: PackedPart[] = [];
  let chars = 0;
  for (const part of parts) {
    const forms: Form[] = [];
    const before = chars;
    for (const item of part.items) {
      forms.push(item.forms[0] as Form);
      chars += layout.textOf(item.forms[0] as Form).length;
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

/** Fits the parts into the budget, and never goes over it. */
export function pack(parts: Part[], budget: number, layout: Layout): Packed {
  const cost = (form: Form, item: Item): number => {
    const text = layout.textOf(form);
    if (text.length > budget * CHARS_PER_TOKEN_AT_MOST) return Infinity;
    return layout.tokensOf(form, item, parts);
  };
  for (let allowance = budget; ;) {
    const packed = allocate(parts, allowance, cost).map(({ levels, tokens }, at): PackedPart => {
      const part = parts[at] as Part;
      const forms = levels.map((level, index) => part.items[index]?.forms[level] as Form);
      const isShorter = (form: Form, index: number): boolean =>
        levels[index] !== 0 &&
        layout.textOf(form) !== layout.textOf(part.items[index]?.forms[0] as Form);
      const omitted = (part.report.omitted ?? 0) + part.items.length - forms.length;
      return { part, forms, omitted, shortened: forms.filter(isShorter).length, tokens };
    });
    const text = layout.render(packed);
    const itemTokens = packed.reduce((sum, { tokens }) => sum + tokens, 0);
    const itemChars = packed.reduce(
      (sum, { forms }) => forms.reduce((chars, form) => chars + layout.textOf(form).length, sum),
      0,
    );
    // What surrounds the items takes at most three bytes, and so three tokens, for each character.
    const frameChars = text.length - itemChars;
    if (itemTokens + 3 * frameChars <= budget * SAFE_SHARE) {
      return { parts: packed, text, tokens: itemTokens + Math.round(frameChars / 4) };
    }
    const tokens = countTokensInParts(text);
    if (tokens <= budget) return { parts: packed, text, tokens };
    if (packed.every(({ forms }) => forms.length === 0))
      return { parts: packed, text: undefined, tokens: 0 };
    allowance = Math.min(allowance, itemTokens) - (tokens - budget);
  }
}
