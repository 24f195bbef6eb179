import { hash } from 'node:crypto';
import { constants } from 'node:fs';
import { open, realpath } from 'node:fs/promises';
import { decodeTextLossily } from '@hintgate/text/decode';
import { isMarkdown } from './headings';
import { holdsPrivateKey, isBinary } from './skipped';

const FILE_BYTES = 5 * 2 ** 20;
export const FILES_AT_ONCE = 16;

export type Warn = (file: string, message: string) => void;

export interface Content {
  text: string;
  /** A digest of the content alone, so that workers with copies of a folder agree. */
  stamp: string;
}

async function bytesOf(path: string, warn: Warn): Promise<Buffer | undefined> {
  // A file, or a folder on the way to it, may have become a link or a pipe since it was listed.
  if ((await realpath(path)) !== path) return undefined;
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const stats = await file.stat();
    if (!stats.isFile()) return undefined;
    if (stats.size <= FILE_BYTES) return await file.readFile();
    warn(path, `A file over ${FILE_BYTES / 2 ** 20} MB is not indexed. Split it, or exclude it`);
    return undefined;
  } finally {
    await file.close();
  }
}

/** Skips a file that is gone or may not be read. Other faults may be brief, so they are thrown. */
export function skipUnreadable(path: string, warn: Warn) {
  return (error: NodeJS.ErrnoException): undefined => {
    if (error.code === 'EACCES' || error.code === 'EPERM') {
      warn(path, 'A file or folder may not be read, and is not indexed');
    } else if (!['ENOENT', 'ENOTDIR', 'ELOOP', 'EISDIR'].includes(error.code ?? '')) throw error;
    return undefined;
  };
}

/** The text of a file that belongs in the index. */
export async function readContent(path: string, warn: Warn): Promise<Content | undefined> {
  const bytes = await bytesOf(path, warn).catch(skipUnreadable(path, warn));
  if (!bytes) return undefined;
  const text = decodeTextLossily(bytes);
  if (isBinary(text)) {
    if (isMarkdown(path) || path.endsWith('.txt')) {
      warn(path, 'A file with NUL bytes counts as binary, and is not indexed. Save it as UTF-8');
    }
    return undefined;
  }
  if (holdsPrivateKey(text)) {
    warn(path, 'A file that holds a private key is not indexed');
    return undefined;
  }
  if (text.includes('\uFFFD')) {
    warn(path, 'A file is not UTF-8, so some of its letters cannot be found. Save it as UTF-8');
  }
  return { text, stamp: hash('sha1', bytes, 'base64url').slice(0, 16) };
}
