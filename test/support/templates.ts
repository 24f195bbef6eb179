import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';

const TEMPLATES = resolve('.cache/data-folders');

/** It keeps owners and modes, which the servers check. */
async function copy(from: string, to: string) {
  await promisify(execFile)('cp', ['-pR', from, to]);
}

/**
 * Fills a server's data folder. `setUp` takes a second or more, so it runs once for each build of
 * `program` and each list of `settings`, and later folders are copies of what it made.
 */
export async function fromTemplate(
  data: string,
  { program, settings }: { program: string; settings: string[] },
  setUp: () => Promise<unknown>,
) {
  const inputs = JSON.stringify([program, statSync(program).mtimeMs, settings, process.getuid?.()]);
  const template = join(TEMPLATES, createHash('sha256').update(inputs).digest('hex').slice(0, 16));
  if (existsSync(template)) return copy(template, data);
  await setUp();
  mkdirSync(TEMPLATES, { recursive: true });
  const draft = mkdtempSync(`${template}-`);
  try {
    await copy(data, join(draft, 'data'));
    renameSync(join(draft, 'data'), template);
  } catch (error) {
    // Another test file may have got there first.
    if (!existsSync(template)) throw error;
  } finally {
    rmSync(draft, { recursive: true });
  }
}
