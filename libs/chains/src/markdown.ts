import type { ContextObject } from '@hintgate/protocol';
import { oneLine } from '@hintgate/text/clip';
import { argumentsText } from './parts';
import { textOfObject } from './transcript';

const INTRODUCTION =
  'This is a conversation so far, for you to continue. What stands in quotes and code blocks is its record.';

const SPEAKERS = { system: 'System', user: 'User', assistant: 'Assistant', tool: 'Tool result' };

/** The fence is longer than any in the text, so the text cannot close it. */
function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

const quoted = (text: string): string => text.trim().replace(/^/gm, '> ');

function headingOf({ role, name, is_error, metadata }: ContextObject): string {
  if (role === 'user' && metadata.added) return '## Gateway';
  if (role === 'user' && typeof metadata.notice === 'string') return "## Agent's notice";
  const notes = [name, is_error && 'error'].filter(Boolean).join(', ');
  return oneLine(`${role === 'tool' ? '###' : '##'} ${SPEAKERS[role]}${notes && ` (${notes})`}`);
}

function blocksOf(object: ContextObject): string[] {
  const { role, tool_calls = [] } = object;
  const text = textOfObject({ ...object, tool_calls: undefined, reasoning: undefined });
  return [
    headingOf(object),
    ...(text.trim() ? [role === 'tool' ? fenced(text) : quoted(text)] : []),
    ...tool_calls.map((call) => `Calls ${oneLine(call.name)}:\n${fenced(argumentsText(call))}`),
  ];
}

/** A window as one text to paste into another agent. No message can pose as another's heading. */
export function markdownOf(objects: ContextObject[]): string {
  return [INTRODUCTION, ...objects.flatMap(blocksOf)].join('\n\n');
}
