import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { decodeTextLossily } from '@hintgate/text/decode';
import { LRUCache } from 'lru-cache';
import { formatOf } from './format';
import type { Reading } from './parse';
import { Parsers } from './parsers';
import { readContent } from './read-file';
import { textEntry } from './text-entry';
import { Unreadable } from './unreadable';

/** Splitting more text than this would hold up requests. */
const INLINE_BYTES = 256 * 1024;
const MAY_BE_OPENAPI = /\b(openapi|swagger)["']?\s*:/;
const KEPT_READINGS = 64;
const KEPT_MS = 300_000;

/** Reads files. A reading may outlast the call that began it, and is kept for the call that returns. */
export class FileReader {
  readonly #parsers = new Parsers();
  readonly #readings = new LRUCache<string, Promise<Reading>>({
    max: KEPT_READINGS,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });

  /** `stamp` is the one that the file was listed with. */
  read(root: string, id: string, stamp: string): Promise<Reading> {
    const key = stamp + id;
    let reading = this.#readings.get(key);
    if (!reading) {
      reading = this.#read(join(root, id), id, stamp);
      this.#readings.set(key, reading);
      reading.catch(() => this.#readings.delete(key));
    }
    return reading;
  }

  forget(id: string, stamp: string): void {
    this.#readings.delete(stamp + id);
  }

  close(): Promise<void> {
    this.#readings.clear();
    return this.#parsers.close();
  }

  async #read(path: string, id: string, listed: string): Promise<Reading> {
    const format = formatOf(id);
    let stamp = listed;
    try {
      if (format === 'text' || format === 'data' || format === 'unsupported') {
        const content = await readContent(path);
        if (!content) return { stamp: undefined, entry: [] };
        const { bytes } = content;
        stamp = content.stamp;
        const text = bytes.length <= INLINE_BYTES && isUtf8(bytes) && decodeTextLossily(bytes);
        if (text !== false && !(format === 'data' && MAY_BE_OPENAPI.test(text))) {
          return { stamp, entry: textEntry(id, text) };
        }
      }
      return await this.#parsers.parse({ path, id });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return { stamp, entry: { documents: [], unread: error.message } };
    }
  }
}
