import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { invalidParams } from '@hintgate/protocol';

/**
 * A file's bytes as text, by the Encoding Standard: UTF-8, unless a byte order mark says UTF-16.
 * Bytes that are neither are refused, in words that call the file `name`.
 */
export function decodeText(bytes: Uint8Array, name: string): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw invalidParams(
      'bad_encoding',
      `${name} is not valid ${encoding.toUpperCase()}, so some of its letters cannot be read. It may be in an older encoding, such as Windows-1252. Save it as UTF-8.`,
    );
  }
}

/** The same, but a byte that cannot be read becomes U+FFFD. Only for text where a gap does no harm. */
export function decodeTextLossily(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}
