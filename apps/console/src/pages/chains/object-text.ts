import type { ContentPart, InspectedObject, ToolCall } from '@hintgate/protocol';

/** Media is named, and never loaded. */
function partText(part: ContentPart): string {
  if (part.type === 'text') return part.text;
  if (part.type === 'native') return `[a provider's own part: ${JSON.stringify(part.value.type)}]`;
  return `[${[part.type, part.filename ?? part.url ?? part.media_type].filter(Boolean).join(': ')}]`;
}

export const contentText = ({ content }: InspectedObject): string =>
  typeof content === 'string' ? content : content.map(partText).join('\n');

/** One argument to a line, so that commands and patches read as they were written. */
export function argumentsText({ arguments: given }: ToolCall): string {
  let fields: unknown;
  try {
    fields = typeof given === 'string' ? JSON.parse(given) : given;
  } catch {
    // Some tools take free text, and models also write broken JSON.
    return given as string;
  }
  if (typeof fields !== 'object' || fields === null || Array.isArray(fields))
    return JSON.stringify(fields);
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join('\n');
}
