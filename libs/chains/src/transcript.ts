import type { ContextObject } from '@hintgate/protocol';
import { oneLine } from '@hintgate/text/clip';
import { standIns } from './formats/convert';
import { argumentsText, partsOf, type Part } from './parts';

export function headingOf({
  id,
  role,
  name,
  model,
  status,
  audience,
  origin,
  is_error,
}: ContextObject): string {
  const notes = [
    name,
    model && `by ${model}`,
    status === 'active' ? undefined : status,
    is_error && 'error',
    audience && `for ${audience.join(', ')}`,
    origin && `from ${origin.chain_id}`,
  ].filter(Boolean);
  return oneLine(`[${id}] ${role}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`);
}

function readableParts(object: ContextObject): Part[] {
  return partsOf(object).flatMap((part): Part | Part[] => {
    const others = standIns(part, object.native?.format);
    return others?.length ? others : part;
  });
}

function lineOf(part: Part): string {
  switch (part.type) {
    case 'text':
      return part.text;
    case 'call':
      return `calls ${part.name} ${argumentsText(part)}`;
    case 'reasoning':
      return '(reasoning)';
    case 'native':
      return "(a provider's own part)";
    default:
      return `(${[part.type, part.filename ?? part.url].filter(Boolean).join(' ')})`;
  }
}

export const textOfObject = (object: ContextObject): string =>
  readableParts(object).map(lineOf).join('\n');

/** Objects as text for people and models. Content is indented, so it cannot pose as a heading. */
export function transcriptOf(objects: ContextObject[]): string {
  return objects
    .flatMap((object) => [
      headingOf(object),
      ...readableParts(object).map((part) => lineOf(part).replace(/^(?=.)/gm, '  ')),
    ])
    .join('\n');
}
