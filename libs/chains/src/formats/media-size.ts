import { inflateSync } from 'node:zlib';
import type { Medium } from '@hintgate/protocol';
import type { MediaPart } from '../parts';
import { measureImage, mediaTypeOf } from './media';

/** Low rates, so that a recording's length is rather overrated. */
const BYTES_A_SECOND = { audio: 4000, video: 32_000 };
const BYTES_A_PAGE = 30_000;
/** Bounds the time that one file may take. */
const OBJECT_STREAMS = { count: 100, bytesEach: 200_000 };

const pagesNamedIn = (text: string): number => text.match(/\/Type\s{0,4}\/Page\b/g)?.length ?? 0;

/** Newer PDFs keep their pages' entries in compressed streams. Zero if they cannot be counted. */
function countPages(file: Buffer): number {
  const text = file.toString('latin1');
  let pages = pagesNamedIn(text);
  let streams = 0;
  for (const { index } of text.matchAll(/\/ObjStm\b/g)) {
    if ((streams += 1) > OBJECT_STREAMS.count) return 0;
    const start = text.indexOf('\n', text.indexOf('stream', index)) + 1;
    try {
      const options = { maxOutputLength: OBJECT_STREAMS.bytesEach };
      pages += pagesNamedIn(inflateSync(file.subarray(start), options).toString('latin1'));
    } catch {
      return 0;
    }
  }
  return pages;
}

function secondsOf(kind: 'audio' | 'video', file: Buffer): number {
  const isWave = file.length > 44 && file.toString('latin1', 8, 16) === 'WAVEfmt ';
  return Math.ceil(file.length / ((isWave && file.readUInt32LE(28)) || BYTES_A_SECOND[kind]));
}

const DETAIL =
  /"(?:imageDetail|detail|level)"\]?[,:]"(?:MEDIA_RESOLUTION_)?(low|high|original|ULTRA_HIGH)"/;

/** What the price of a picture, document or recording depends on. `fields` are its provider's own. */
export function mediumOf(part: MediaPart, fields: unknown = part.native): Medium {
  const { data } = part;
  if (part.type === 'image') {
    const { width, height } = (data && measureImage(data)) || {};
    const detail = DETAIL.exec(JSON.stringify(fields ?? ''))?.[1]?.toLowerCase();
    return { kind: 'image', width, height, detail };
  }
  const file = data ? Buffer.from(data, 'base64') : undefined;
  const [kind] = mediaTypeOf(part).split('/');
  if (kind === 'audio' || kind === 'video') return { kind, seconds: file && secondsOf(kind, file) };
  return {
    kind: 'document',
    pages: file && (countPages(file) || Math.ceil(file.length / BYTES_A_PAGE)),
  };
}
