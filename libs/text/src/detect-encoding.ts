import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { analyse } from 'chardet';

/**
 * A file's bytes as text, in whichever encoding they were saved. Detection takes about a second for
 * each few megabytes, and can be wrong where the text has only a few letters outside ASCII.
 */
export function decodeAnyText(bytes: Uint8Array): { text: string; encoding: string } {
  const encoding =
    getBOMEncoding(bytes) ??
    (isUtf8(bytes)
      ? 'utf-8'
      : (analyse(bytes)
          .map(({ name }) => normalizeEncoding(name))
          .find(Boolean) ?? 'windows-1252'));
  return { text: legacyHookDecode(bytes, encoding), encoding };
}
