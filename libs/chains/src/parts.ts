import type { Body, Content, ContentPart, Reasoning, ToolCall } from '@hintgate/protocol';

export type CallPart = ToolCall & { type: 'call' };
export type ReasoningPart = Reasoning & { type: 'reasoning' };
export type MediaPart = Extract<ContentPart, { type: 'image' | 'file' }>;

/** An object's reasoning, content and calls are one list to most providers. */
export type Part = ContentPart | CallPart | ReasoningPart;

/** A stored order has a letter for each part: `r` for reasoning, `c` for content, `t` for a tool call. */
const USUAL_ORDER = /^r*c*t*$/;

export const textPart = (text: string): ContentPart => ({ type: 'text', text });

export const isCall = (part: Part): part is CallPart => part.type === 'call';
export const isReasoning = (part: Part): part is ReasoningPart => part.type === 'reasoning';
export const isContent = (part: Part): part is ContentPart => !isCall(part) && !isReasoning(part);
export const isMedia = (part: Part): part is MediaPart =>
  part.type === 'image' || part.type === 'file';
export const isBlank = (part: Part): boolean => part.type === 'text' && !/\S/.test(part.text);

export function contentParts(content: Content): ContentPart[] {
  if (typeof content !== 'string') return content;
  return content ? [textPart(content)] : [];
}

/** The text, if that is all there is to say of these parts. */
export function plainText(parts: Part[]): string | undefined {
  const [first] = parts;
  if (!first) return '';
  return parts.length === 1 && first.type === 'text' && !first.native ? first.text : undefined;
}

export function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n');
}

export function argumentsText(call: ToolCall): string {
  return typeof call.arguments === 'string' ? call.arguments : JSON.stringify(call.arguments);
}

export function partsOf({ content, reasoning, tool_calls, native }: Body): Part[] {
  if (!reasoning && !tool_calls) return contentParts(content);
  const lists: Record<string, Part[]> = {
    r: (reasoning ?? []).map((thought) => ({ type: 'reasoning', ...thought })),
    c: [...contentParts(content)],
    t: (tool_calls ?? []).map((call) => ({ type: 'call', ...call })),
  };
  const ordered = Array.from(native?.order ?? '').flatMap((kind) => lists[kind]?.shift() ?? []);
  return [...ordered, ...Object.values(lists).flat()];
}

function untyped<T>(parts: (T & { type: string })[]): T[] | undefined {
  return parts.length > 0 ? parts.map(({ type: _type, ...rest }) => rest as T) : undefined;
}

/** The reverse of `partsOf`. */
export function splitParts(
  parts: Part[],
): Pick<Body, 'content' | 'tool_calls' | 'reasoning'> & { order?: string } {
  const content = parts.filter(isContent);
  const order = parts.map((part) => (isCall(part) ? 't' : isReasoning(part) ? 'r' : 'c')).join('');
  return {
    content: content.length === 0 ? '' : plainText(content) || content,
    tool_calls: untyped<ToolCall>(parts.filter(isCall)),
    reasoning: untyped<Reasoning>(parts.filter(isReasoning)),
    order: USUAL_ORDER.test(order) ? undefined : order,
  };
}

/** Reasoning, signatures and a provider's own fields belong to the old content, and go with it. */
export function withContent(body: Body, content: Content): Body {
  const { name, tool_call_id, is_error } = body;
  const tool_calls = body.tool_calls?.map(({ native: _native, ...call }) => call);
  return { content, name, tool_calls, tool_call_id, is_error };
}
