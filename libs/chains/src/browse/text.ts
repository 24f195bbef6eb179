import type { Body } from '@hintgate/protocol';
import { clip, headOf, oneLine } from '@hintgate/text/clip';
import { readableText } from '../formats/convert';
import { argumentsText } from '../parts';

const PREVIEW_CHARS = 160;
/** Enough to fill a preview once white space has been squeezed. */
const PREVIEWED_CHARS = 2000;

/** All that a person can read in an object: its content, its calls and its reasoning. */
export function wholeText(body: Body): string {
  const { tool_calls = [], reasoning = [] } = body;
  return [
    readableText(body),
    ...tool_calls.map((call) => `${call.name} ${argumentsText(call)}`),
    ...reasoning.map(({ text }) => text),
  ].join('\n');
}

export const previewOf = (text: string): string =>
  clip(oneLine(headOf(text, PREVIEWED_CHARS)), PREVIEW_CHARS);
