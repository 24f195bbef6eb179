import { maskText } from '@hintgate/masking/mask';
import type { HiddenNames } from '@hintgate/protocol';

/** Such as a line of a key whose heading was cut off. It means nothing to a model. */
const OPAQUE = /(?=[A-Za-z\d+/_-]{0,39}\d)[A-Za-z\d+/_-]{40,}={0,2}/g;
const WORD = '[A-Za-z\\d_$]';
const GAP = '…';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** In any letter case, and with or without the spaces and underscores between its words. */
const patternOf = (name: string): string =>
  name
    .split('*')
    .map((part) => escaped(part).replace(/(?<=[^_ ])[_ ](?=[^_ ])/g, '[_ ]?'))
    .join(`${WORD}{0,64}`);

function blanking({ hidden, shown }: HiddenNames): (text: string) => string {
  if (hidden.length === 0) return (text) => text;
  const any = hidden.toSorted((a, b) => b.length - a.length).map(patternOf);
  const names = new RegExp(`(?<!${WORD})(?:${any.join('|')})(?!${WORD})`, 'gi');
  return (text) =>
    text.replace(names, (name) =>
      shown.has(name.toLowerCase().replaceAll(' ', '_')) ? name : GAP,
    );
}

const blankers = new WeakMap<HiddenNames, (text: string) => string>();

/** All that is ever sent to an endpoint has been through this. */
export function outgoingText(text: string, ofSources: HiddenNames[]): string {
  return ofSources.reduce(
    (rest, names) => {
      if (!blankers.has(names)) blankers.set(names, blanking(names));
      return blankers.get(names)!(rest);
    },
    maskText(text).replace(OPAQUE, GAP),
  );
}
