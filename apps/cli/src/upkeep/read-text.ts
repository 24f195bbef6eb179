import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { invalidParams, messageOf } from '@hintgate/protocol';
import { decodeText } from '@hintgate/text/decode';

/** The text of a file, or of standard input for `-`. */
export async function readText(file: string): Promise<string> {
  const bytes = await (file === '-' ? buffer(process.stdin) : readFile(file)).catch(
    (error: unknown) => {
      throw invalidParams('cannot_read', `Cannot read ${file}: ${messageOf(error)}`);
    },
  );
  return decodeText(bytes, file).replace(/\r\n?/g, '\n');
}
