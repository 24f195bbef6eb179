import type { Message } from '../formats/format';
import { FORMATS } from '../formats/formats';
import { withoutFields } from '../formats/patch';
import { isMistral } from '../formats/vendors';
import { isMedia, textPart, type MediaPart, type Part } from '../parts';
import type { Report } from './adapt-parts';
import type { ProviderTarget } from './target';

/** Gemini before version 3 refuses media inside a function's response. */
const isEarlyGemini = ({ format, model = '' }: ProviderTarget): boolean =>
  format === 'gemini' && /gemini-[12]\b/i.test(model);

/** Whether media that a result cannot hold may follow it. Mistral takes no user turn there. */
export const mayFollowResult = (part: MediaPart, { format, model }: ProviderTarget): boolean =>
  FORMATS[format].carries(part, 'user') && !isMistral(model);

/** Takes from a result the media that must follow it, and returns that. */
export function takeMedia(
  result: Message,
  isAsGiven: boolean,
  target: ProviderTarget,
  report: Report,
): Part[] {
  const mustMove = (part: Part): part is MediaPart =>
    isMedia(part) &&
    (isEarlyGemini(target) || !(isAsGiven || FORMATS[target.format].carries(part, 'tool')));
  const moved = result.parts.filter(mustMove);
  if (moved.length === 0) return [];
  report('moved_media', 'A result cannot hold media here, so it follows the results.');
  const rest = result.parts.filter((part) => !mustMove(part));
  result.parts = rest.length > 0 ? rest : [textPart(`[the ${moved[0]!.type} follows]`)];
  result.patch = withoutFields(result.patch, /^parts$/);
  return moved;
}

/** The user's turn that brings the media of a step's results. */
export function mediaTurn(
  taken: { name: string; parts: Part[] }[],
  target: ProviderTarget,
): Message {
  const isBeside = isEarlyGemini(target);
  const parts = taken.flatMap(({ name, parts: media }) =>
    isBeside ? media : [textPart(`[returned by ${name.slice(0, 32)}]`), ...media],
  );
  return { role: 'user', parts, joins: true, isBesideResults: isBeside };
}

/** Most formats take one result for a call. It then says all that the tool reported, and ends as the last did. */
export function mergeResults(first: Message, next: Message): void {
  const parts = [...first.parts, ...next.parts];
  Object.assign(first, { parts, is_error: next.is_error, shape: undefined, patch: undefined });
}
