import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { HintgateClient } from 'hintgate/client';

const ENTRY = fileURLToPath(new URL('../dist/hintgate.js', import.meta.url));

/**
 * Runs `example` with a client and the URL of a gateway of its own, which leaves nothing behind.
 * `prepare` gets a scratch folder, and returns the gateway's environment variables.
 */
export async function withGateway({ config, prepare }, example) {
  const folder = await mkdtemp(join(tmpdir(), 'hintgate-example-'));
  const args = ['serve', '--port', '0', '--data-dir', folder, '--config', fileURLToPath(config)];
  const env = { ...process.env, ...(await prepare?.(folder)) };
  const gateway = spawn(process.execPath, [ENTRY, ...args], { env });
  const closed = once(gateway, 'close');
  try {
    for await (const line of createInterface(gateway.stderr)) {
      if (line.includes('"Ready')) {
        const { url } = JSON.parse(line);
        return await example(new HintgateClient({ url }), url);
      }
      console.error(line);
    }
    throw new Error('The gateway did not start.');
  } finally {
    gateway.stderr.resume();
    gateway.kill();
    await closed;
    await rm(folder, { recursive: true });
  }
}
