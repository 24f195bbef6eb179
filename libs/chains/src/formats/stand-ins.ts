import type { ContentPart } from '@hintgate/protocol';
import { textPart, type MediaPart } from '../parts';

/** Fields that mean nothing to a model that reads about an item. */
const UNREADABLE =
  /^(type|id|(call|tool_use|approval_request|container)_id|(toolCall|approval)Id|cache_control|caller|citations|annotations|fingerprint|provider(Options|Executed)|encrypted_\w+|\w*[sS]ignature)$/;

const LEAST_ENCODED_CHARS = 1000;

/** Base64, with or without the opening of a data URL. */
export const isEncoded = (value: unknown): value is string =>
  typeof value === 'string' &&
  value.length >= LEAST_ENCODED_CHARS &&
  /^(data:[^,]{0,100};base64,|[\w+/-]{200})/.test(value) &&
  !/[^\w+/=-]/.test(value.slice(150));

/** Tells in words of something that the provider did, such as a search that it ran. */
export function told(label: string, details?: unknown): ContentPart[] {
  const json = JSON.stringify(details, function (this: unknown, key, value: unknown) {
    // An action's `type` says what was done, and only the item's own repeats the label.
    const isNoise = UNREADABLE.test(key) && (this === details || !/^(type|id)$/.test(key));
    return isNoise || value === null || isEncoded(value) ? undefined : value;
  });
  return [textPart(json && json !== '{}' ? `[${label}: ${json}]` : `[${label}]`)];
}

/** A file that only its provider can fetch. It is priced as media, and can go nowhere else. */
export const uploaded = (type: MediaPart['type'], media_type?: string): ContentPart[] => [
  { type, media_type },
];

export const isUploaded = ({ url, data }: MediaPart): boolean => !url && !data;
