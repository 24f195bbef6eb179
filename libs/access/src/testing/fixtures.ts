import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Store } from '@hintgate/store/connection';
import { openStore } from '@hintgate/store/store';
import * as z from 'zod';
import { callerOfKey } from '../callers';
import { accessSettings, keyGrants } from '../settings';

export const silent = { debug() {}, info() {}, warn() {}, error() {} };

export const configOf = (settings = {}) => ({
  ...z.object(accessSettings).parse(settings),
  sources: [],
});

export const callerOf = (name: string, grants = {}) =>
  callerOfKey(name, keyGrants.parse({ name, ...grants }));

const folder = mkdtempSync(join(tmpdir(), 'hintgate-'));
const stores: Store[] = [];

afterAll(async () => {
  for (const store of stores) await store.close();
  rmSync(folder, { recursive: true });
});

/** A new store whose reads and writes fail while `outage.on` is set. */
export async function scratchStore() {
  const real = await openStore({ file: join(folder, `${stores.length}.db`) }, silent);
  stores.push(real);
  const outage = { on: false };
  const down = () => Promise.reject(new Error('The store is down.'));
  const store: Store = {
    ...real,
    read: (job) => (outage.on ? down() : real.read(job)),
    write: (lock, job) => (outage.on ? down() : real.write(lock, job)),
  };
  return { store, outage };
}

/** Runs `work` with time under its control: `now` moves both clocks, and `error` the wall clock alone. */
export async function withClock(work: (clock: { now: number; error: number }) => unknown) {
  const [realDate, realPerformance] = [Date.now, performance.now.bind(performance)];
  const start = Math.floor(realDate() / 86_400_000) * 86_400_000;
  const uptime = Math.ceil(realPerformance());
  const clock = { now: start, error: 0 };
  Date.now = () => clock.now + clock.error;
  performance.now = () => uptime + clock.now - start;
  try {
    await work(clock);
  } finally {
    Date.now = realDate;
    performance.now = realPerformance;
  }
}
