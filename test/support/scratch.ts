import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const cleanups: (() => unknown)[] = [];

/** Runs when the test file ends, last in first out. Scripts call `cleanUp` themselves. */
export function onCleanUp(cleanup: () => unknown) {
  cleanups.push(cleanup);
}

export async function cleanUp() {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}

if (typeof afterAll === 'function') afterAll(cleanUp);

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hintgate-'));
  onCleanUp(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** For programs that cannot listen on port 0. */
export async function freePort() {
  const server = createServer();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Repeats `attempt` until it stops throwing. The limit only keeps a broken test from hanging. */
export async function eventually<T>(attempt: () => T | Promise<T>, limitMs = 60_000) {
  const end = Date.now() + limitMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
      await sleep(50);
    }
  }
}
