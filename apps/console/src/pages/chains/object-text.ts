import type { ContextObject } from '@hintgate/protocol';

/** An object's content and tool calls as plain text. Images and files are named, never loaded. */
export function objectText({ content, tool_calls: calls = [] }: ContextObject): string {
  const parts =
    typeof content === 'string'
      ? [content]
      : content.map((part) => (part.type === 'text' ? part.text : `[${part.type}]`));
  const called = calls.map(
    (call) =>
      `${call.name}(${typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments)})`,
  );
  return [...parts, ...called].filter(Boolean).join('\n');
}
