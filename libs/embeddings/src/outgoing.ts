import { maskText } from '@hintgate/masking/mask';
import { MASKING_CONTEXT, type HiddenNames, type Stretch } from '@hintgate/protocol';
import { headOf } from '@hintgate/text/clip';

/** Such as a line of a key whose heading was cut off. It means nothing to a model. */
const OPAQUE = /(?=[A-Za-z\d+/_-]{0,39}\d)[A-Za-z\d+/_-]{40,}={0,2}/g;
/** A line break in JSON, whose letter would hide where the next word starts. */
const ESCAPED_SPACE = /\\[nrt]/g;
const LETTER = '[A-Za-z\\d]';
const GAP = '…';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
/** Letters as a database spells them, however they were typed. A gap would become three dots. */
const normalised = (text: string): string => text.replace(/[^…]+/g, (run) => run.normalize('NFKC'));
const gapFor = ({ length }: string): string => GAP.repeat(length);

/** In any letter case, and with or without whatever stands between its words. */
const patternOf = (name: string): string =>
  normalised(name)
    .split('*')
    .map((part) => escaped(part).replace(/(?<=[^_ -])[_ -](?=[^_ -])/g, '[_\\s-]{0,2}'))
    .join('[\\w$]{0,64}');

function blanking({ hidden, shown }: HiddenNames): (text: string) => string {
  if (hidden.length === 0) return (text) => text;
  const any = hidden.toSorted((a, b) => b.length - a.length).map(patternOf);
  const names = new RegExp(`(?<!${LETTER})(?:${any.join('|')})(?!${LETTER})`, 'gi');
  return (text) =>
    text.replace(names, (name) =>
      shown.has(name.toLowerCase().replaceAll(' ', '_')) ? name : gapFor(name),
    );
}

const blankers = new WeakMap<HiddenNames, (text: string) => string>();

function withoutNames(text: string, names: HiddenNames): string {
  if (!blankers.has(names)) blankers.set(names, blanking(names));
  return blankers.get(names)!(text);
}

export const stretchOf = (text: string, stretch?: Stretch): string =>
  stretch ? headOf(text, stretch.to).slice(stretch.from) : text;

/**
 * All that is ever sent to an endpoint has been through this. Masking comes before the cut, since
 * half of a secret is not recognised as one. It keeps the text's length until then.
 */
export function outgoingText(text: string, ofSources: HiddenNames[], stretch?: Stretch): string {
  const { from, to } = stretch ?? { from: 0, to: text.length };
  const before = normalised(text.slice(Math.max(0, from - MASKING_CONTEXT.before), from));
  const own = normalised(text.slice(from, to));
  const after = normalised(text.slice(to, to + MASKING_CONTEXT.after));
  // A password may itself hold what reads as an escape, so masking runs before and after.
  const first = maskText(before + own + after);
  const masked = first.includes('\\') ? maskText(first.replace(ESCAPED_SPACE, '  ')) : first;
  const blanked = ofSources.reduce(withoutNames, masked.replace(OPAQUE, gapFor));
  return stretchOf(blanked, { from: before.length, to: before.length + own.length }).replace(
    /…+/g,
    GAP,
  );
}
