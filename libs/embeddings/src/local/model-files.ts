import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir, rename, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { messageOf } from '@hintgate/protocol';
import envPaths from 'env-paths';
import type { Progress } from '../model';

export interface ModelFile {
  name: string;
  bytes: number;
  sha256: string;
}

/** The files of a model on the Hugging Face hub, at one revision. */
export interface PinnedModel {
  repository: string;
  revision: string;
  files: ModelFile[];
}

/** By IBM, under the Apache License 2.0. */
export const LOCAL_MODEL: PinnedModel = {
  repository: 'ibm-granite/granite-embedding-107m-multilingual',
  revision: 'd6cffd338414d6a1c1f5decfad5fec62eebc90d5',
  files: [
    {
      name: 'tokenizer.json',
      bytes: 9_081_382,
      sha256: '7fc9e475f2ac473f070052d92b0c46ec2b91d9cd672935feb6fd837a65d33f78',
    },
    {
      name: 'model.safetensors',
      bytes: 214_000_232,
      sha256: 'ae6f20cc5dc433041118c900b652d87532e1335dade78c37765f0b94d1161283',
    },
  ],
};

/** A download that moves no byte for this long is given up, and any process may go on with it. */
const STALL_MS = 60_000;

/** Where downloads are kept, for all of this user's gateways. */
export const cachedModelFolder = (): string =>
  join(envPaths('hintgate', { suffix: '' }).cache, 'models', LOCAL_MODEL.revision);

const sizeOf = async (path: string): Promise<number | undefined> =>
  (await stat(path).catch(() => undefined))?.size;

async function isIntact(path: string, { bytes, sha256 }: ModelFile): Promise<boolean> {
  if ((await sizeOf(path)) !== bytes) return false;
  const hash = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: 2 ** 20 }), hash);
  return hash.digest('hex') === sha256;
}

/** Throws unless the folder holds this very model. */
export async function checkFolder(folder: string, model: PinnedModel): Promise<void> {
  for (const file of model.files) {
    if (await isIntact(join(folder, file.name), file)) continue;
    throw new Error(
      `The model's folder needs ${file.name} of ${model.repository} at revision ${model.revision}, and has no such file.`,
    );
  }
}

/** The paths of a file's downloads that were given up. */
async function stalledPartials(folder: string, { name }: ModelFile): Promise<string[]> {
  const paths: string[] = [];
  for (const other of await readdir(folder)) {
    if (!other.startsWith(name) || !other.endsWith('.partial')) continue;
    const { mtimeMs = Infinity } = (await stat(join(folder, other)).catch(() => {})) ?? {};
    if (Date.now() - mtimeMs > STALL_MS) paths.push(join(folder, other));
  }
  return paths;
}

/** Takes over a download that was given up, or else starts one. Only one process's rename succeeds. */
async function claimPartial(folder: string, file: ModelFile): Promise<string> {
  const own = join(folder, `${file.name}.${randomUUID()}.partial`);
  for (const other of await stalledPartials(folder, file)) await rename(other, own).catch(() => {});
  return own;
}

async function fetchRest(
  url: string,
  partial: string,
  { bytes }: ModelFile,
  onBytes: (held: number) => void,
  signal: AbortSignal,
): Promise<void> {
  let held = (await sizeOf(partial)) ?? 0;
  if (held >= bytes) return;
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('it stalled')), STALL_MS);
  try {
    const response = await fetch(url, {
      headers: held > 0 ? { range: `bytes=${held}-` } : {},
      signal: AbortSignal.any([signal, stalled.signal]),
    });
    if (!response.ok) throw new Error(`the hub answered ${response.status}`);
    if (response.status !== 206) held = 0;
    async function* counted(): AsyncGenerator<Uint8Array> {
      for await (const chunk of response.body as unknown as AsyncIterable<Uint8Array>) {
        timer.refresh();
        onBytes((held += chunk.length));
        yield chunk;
        if (held > bytes) return;
      }
    }
    await pipeline(counted, createWriteStream(partial, { flags: held > 0 ? 'a' : 'w' }));
  } finally {
    clearTimeout(timer);
  }
}

/** Fetches the files that the folder lacks or has damaged. A file gets its name only once its digest is right. */
export async function download(
  folder: string,
  { repository, revision, files }: PinnedModel,
  onProgress: Progress,
  signal: AbortSignal,
  hub = process.env.HF_ENDPOINT || 'https://huggingface.co',
): Promise<void> {
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  let done = 0;
  for (const file of files) {
    const path = join(folder, file.name);
    if (!(await isIntact(path, file))) {
      await mkdir(folder, { recursive: true });
      const partial = await claimPartial(folder, file);
      const url = `${hub.replace(/\/+$/, '')}/${repository}/resolve/${revision}/${file.name}`;
      try {
        await fetchRest(url, partial, file, (held) => onProgress(done + held, total), signal);
      } catch (error) {
        await utimes(partial, 0, 0).catch(() => {});
        const cause = messageOf((error as Error).cause ?? error);
        throw new Error(`The model ${repository} could not be downloaded: ${cause}`);
      }
      if (!(await isIntact(partial, file))) {
        await rm(partial, { force: true });
        throw new Error(
          `The download of ${file.name} is not the file that its publisher released.`,
        );
      }
      await rename(partial, path);
    }
    for (const left of await stalledPartials(folder, file)) await rm(left).catch(() => {});
    done += file.bytes;
  }
}
