import { hash, randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';

/** Makes the file unless it exists. Its group may read it, since Prometheus runs as another user. */
export async function ensureMetricsKey(file: string): Promise<void> {
  const key = randomBytes(32).toString('base64url');
  try {
    await writeFile(file, `${key}\n`, { flag: 'wx', mode: 0o640, flush: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** The file is read each time, so that a key can be made or replaced while the process runs. */
export async function presentsMetricsKey(
  file: string | undefined,
  authorization = '',
): Promise<boolean> {
  const [, presented] = /^bearer +(\S.*)$/i.exec(authorization) ?? [];
  if (file === undefined || presented === undefined) return false;
  const key = await readFile(file, 'utf8').catch(() => '');
  // Comparing hashes takes a time that says nothing of the key.
  return hash('sha256', key.trim()) === hash('sha256', presented);
}
