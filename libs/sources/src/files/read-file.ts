import { createHash } from 'node:crypto';
import { constants } from 'node:fs';
import { open, realpath, type FileHandle } from 'node:fs/promises';
import { decodeTextLossily } from '@hintgate/text/decode';
import { digest } from '@hintgate/text/digest';
import { formatOf, mayHoldPictures } from './format';
import { isMarkdown } from './headings';
import { isBinary } from './skipped';
import { Unreadable } from './unreadable';

const TEXT_MB = 5;
const DOCUMENT_MB = 100;
/** Part of every stamp. Raise it when files come to be read differently, so that all are read again. */
const READING_VERSION = '2';
export const FILES_AT_ONCE = 16;

export type Warn = (file: string, message: string) => void;

const isDenied = ({ code }: NodeJS.ErrnoException): boolean =>
  code === 'EACCES' || code === 'EPERM';

const isGone = ({ code = '' }: NodeJS.ErrnoException): boolean =>
  ['ENOENT', 'ENOTDIR', 'ELOOP', 'EISDIR'].includes(code);

/** Skips what is gone or may not be read. Other faults may be brief, so they are thrown. */
export function skipUnreadable(path: string, warn: Warn) {
  return (error: NodeJS.ErrnoException): undefined => {
    if (isDenied(error)) warn(path, 'A file or folder may not be read, and is not indexed');
    else if (!isGone(error)) throw error;
    return undefined;
  };
}

/** Undefined if the file is gone. Throws `Unreadable` where its name, size or rights rule it out. */
async function using<T>(
  path: string,
  use: (file: FileHandle) => Promise<T>,
): Promise<T | undefined> {
  const format = formatOf(path);
  if (format === 'unsupported') {
    throw new Unreadable('its format is not supported. Save it as PDF, DOCX, XLSX or PPTX');
  }
  if (format === 'compressed') throw new Unreadable('it is compressed. Unpack it, or exclude it');
  let file: FileHandle | undefined;
  try {
    // A file, or a folder on the way to it, may have become a link or a pipe since it was listed.
    if ((await realpath(path)) !== path) return undefined;
    file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = await file.stat();
    if (!stats.isFile()) return undefined;
    const most = mayHoldPictures(format) ? DOCUMENT_MB : TEXT_MB;
    if (stats.size <= most * 2 ** 20) return await use(file);
    throw new Unreadable(`it is over ${most} MB. Split it, or exclude it`);
  } catch (error) {
    if (isGone(error as Error)) return undefined;
    throw isDenied(error as Error) ? new Unreadable('the file system does not permit it') : error;
  } finally {
    await file?.close();
  }
}

/** A stamp is a digest of the content alone, so that workers with copies of a folder agree. */
async function stampOfChunks(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<string> {
  const hash = createHash('sha1').update(READING_VERSION);
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('base64url').slice(0, 16);
}

export const stampOfUnreadable = ({ message }: Unreadable): string => digest(message);

export interface Content {
  bytes: Buffer;
  stamp: string;
}

export function readContent(path: string): Promise<Content | undefined> {
  return using(path, async (file) => {
    const bytes = await file.readFile();
    return { bytes, stamp: await stampOfChunks([bytes]) };
  });
}

/** Undefined for a file that is gone, and for a binary that nobody would take for a document. */
export async function stampOf(path: string): Promise<string | undefined> {
  const format = formatOf(path);
  try {
    if (mayHoldPictures(format)) {
      return await using(path, (file) =>
        stampOfChunks(file.createReadStream({ autoClose: false })),
      );
    }
    const content = await readContent(path);
    const isDocument = format === 'csv' || isMarkdown(path) || /\.txt$/i.test(path);
    return content && (isDocument || !isBinary(decodeTextLossily(content.bytes)))
      ? content.stamp
      : undefined;
  } catch (error) {
    if (error instanceof Unreadable) return stampOfUnreadable(error);
    throw error;
  }
}
