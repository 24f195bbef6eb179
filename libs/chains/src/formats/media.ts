import { imageMeta } from 'image-meta';
import type { MediaPart } from '../parts';

const DATA_URL = /^data:([^;,]+)(?:;[^;,]+)*;base64,/;
const WEB_IMAGE = /^image\/(png|jpeg|gif|webp)$/;
const EXTENSION = /\.(png|gif|webp|pdf)(?:[?#]|$)/i;

type Location = Pick<MediaPart, 'url' | 'data' | 'media_type'>;

export function locationOf(url: string): Location {
  const [prefix, media_type] = DATA_URL.exec(url) ?? [];
  return prefix ? { data: url.slice(prefix.length), media_type } : { url };
}

export function measureImage(
  data: string,
): { width: number; height: number; type?: string } | undefined {
  try {
    return imageMeta(Buffer.from(data, 'base64'));
  } catch {
    return undefined;
  }
}

export function mediaTypeOf({ type, media_type, url = '', data }: MediaPart): string {
  if (media_type) return media_type;
  const kind = data ? measureImage(data)?.type : EXTENSION.exec(url)?.[1]?.toLowerCase();
  if (type === 'file') return kind === 'pdf' ? 'application/pdf' : 'application/octet-stream';
  return `image/${kind === undefined || kind === 'jpg' ? 'jpeg' : kind}`;
}

const TYPES_BY_EXTENSION = new Map([
  ['pdf', 'application/pdf'],
  ['json', 'application/json'],
  ['csv', 'text/csv'],
  ['md', 'text/markdown'],
  ['txt', 'text/plain'],
]);

/** OpenAI takes bare base64, and tells its type by the file's name. */
export const mediaTypeOfName = (filename = '.pdf'): string | undefined =>
  TYPES_BY_EXTENSION.get(filename.split('.').at(-1)!.toLowerCase());

export function urlOf(part: MediaPart): string {
  return part.url ?? `data:${mediaTypeOf(part)};base64,${part.data}`;
}

export const kindOf = (mediaType: string | undefined): MediaPart['type'] =>
  mediaType?.startsWith('image') ? 'image' : 'file';

/** An image or a PDF that any provider can fetch or decode. */
export function isPortable(part: MediaPart): boolean {
  const reachable = part.url === undefined || /^https?:\/\/(?!generativelanguage\.)/.test(part.url);
  const mediaType = mediaTypeOf(part);
  return (
    reachable &&
    (part.type === 'image' ? WEB_IMAGE.test(mediaType) : mediaType === 'application/pdf')
  );
}
