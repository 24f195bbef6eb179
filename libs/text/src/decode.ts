import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** A file's bytes as text, by the Encoding Standard: UTF-8, unless a byte order mark says UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}
