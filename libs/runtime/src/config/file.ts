import { readFile, stat } from 'node:fs/promises';
import { isObject, messageOf } from '@hintgate/protocol';
import { decodeText, decodeTextLossily } from '@hintgate/text/decode';
import { withPlainSpacing } from '@hintgate/text/plain-spacing';
import type { Document } from 'yaml';

/** A config file as it was written, before variables are filled in or settings are checked. */
export interface ConfigFile {
  /** The file's stamp from before it was read. */
  stamp: string | undefined;
  text: string;
  /** After a fault, these are the settings that the parser could recover. */
  settings: Record<string, unknown>;
  document?: Document;
  /** Why the file cannot be taken as it stands. */
  fault?: string;
}

/** Changes whenever the file does. There is none while the file cannot be looked at. */
export function stampOf(path: string): Promise<string | undefined> {
  return stat(path).then(
    ({ ino, size, mtimeMs }) => `${ino} ${size} ${mtimeMs}`,
    () => undefined,
  );
}

const READ_FAULTS: Record<string, string> = {
  ENOENT: 'there is no such file. "hintgate init" writes one.',
  EISDIR: 'this is a folder. --config takes a YAML file; a folder to search is a SOURCE.',
};

async function parsed(text: string): Promise<Omit<ConfigFile, 'stamp'>> {
  const { LineCounter, parseDocument } = await import('./yaml');
  const lineCounter = new LineCounter();
  // The library's own pretty errors and warnings quote the line, which may hold a password.
  const options = { lineCounter, prettyErrors: false, logLevel: 'error', merge: true } as const;
  const document = parseDocument(text, options);
  const settings: unknown = document.toJS();
  const file = { text, document, settings: isObject(settings) ? settings : {} };
  const [error] = document.errors;
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    const remedy = 'Indent with spaces, and quote a value that holds ${, # or a colon.';
    return { ...file, fault: `line ${line}, column ${col}: ${error.message}. ${remedy}` };
  }
  if (isObject(settings)) return file;
  return {
    ...file,
    fault: 'expected settings such as "sources:". "hintgate init" writes an example.',
  };
}

/** Never throws: what can be read of a faulty file still tells what access it withdraws. */
export async function readConfigFile(path: string): Promise<ConfigFile> {
  const stamp = await stampOf(path);
  let file: Omit<ConfigFile, 'stamp'> = { text: '', settings: {} };
  try {
    const bytes = await readFile(path);
    file = await parsed(withPlainSpacing(decodeTextLossily(bytes)));
    // Only now is a wrong encoding refused, so that the rest of the file has been recovered.
    decodeText(bytes, 'this file');
    return { ...file, stamp };
  } catch (error) {
    const fault = READ_FAULTS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    return { ...file, stamp, fault };
  }
}
