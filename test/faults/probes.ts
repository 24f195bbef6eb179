import { join } from 'node:path';
import { sqliteFile } from '../support/product';
import { eventually } from '../support/scratch';

/** So far off that a test would fail before it: whatever is reported did not wait for it. */
export const DISTANT = { timeout_ms: 600_000 };

export const POINT_QUERY = { query: 'SELECT n FROM counter', ...DISTANT };

export function counterSource(folder: string) {
  const statements = `PRAGMA journal_mode = WAL;
    CREATE TABLE counter (n INTEGER); INSERT INTO counter VALUES (0)`;
  return { type: 'sqlite', path: sqliteFile(join(folder, 'counter.db'), statements) };
}

/** Asks for the hint `remote`. */
export const remote = (tag: string) => ({ context_hint: 'remote', tag, ...DISTANT });

export async function readiness({ url }: { url: string }) {
  const response = await fetch(`${url}/readyz`);
  return { code: response.status, ...(await response.json()) };
}

export const untilStatus = (server: { url: string }, status: string) =>
  eventually(async () => {
    const health = await readiness(server);
    expect(health).toMatchObject({ status });
    return health;
  });

/** Repeats `request` on several connections while `action` runs, and for a while on either side. */
export async function underLoad(request: () => Promise<unknown>, action: () => unknown) {
  const failures: string[] = [];
  let ended = 0;
  let stopped = false;
  const loops = Array.from({ length: 12 }, async () => {
    while (!stopped) {
      await request().catch((error) => failures.push(error.message));
      ended++;
    }
  });
  const untilMore = (target = ended + 24) =>
    eventually(() => expect(ended).toBeGreaterThan(target));
  try {
    await untilMore();
    await action();
    await untilMore();
  } finally {
    stopped = true;
    await Promise.all(loops);
  }
  return failures;
}
