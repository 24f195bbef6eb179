import type { Redis } from 'ioredis';
import { channelOf, PREFIX, script } from './connection';

const MEMBERS = `${PREFIX}:members`;
/** A gateway that has been silent for longer no longer stands for its store. */
const ELDER_SILENT_MS = 10_000;

export interface WorkerNote {
  role: 'worker';
  /** Its host and process, for people. */
  name: string;
  /** The name of each source that it can serve, by revision. */
  serves: Record<string, string>;
  /** The revisions in its config that its host cannot serve. */
  lacks: string[];
  /** Steps that it holds. */
  active: number;
  draining: boolean;
}

export interface GatewayNote {
  role: 'gateway';
  store: string;
  /** When it first joined, on Redis's clock. It is not known until the first heartbeat is answered. */
  since: number | undefined;
}

export type Note = WorkerNote | GatewayNote;

/** A gateway or a worker, for as long as one set of its connections lasts. */
export interface Member<Of extends Note = Note> {
  id: string;
  note: Of;
  /** Since its last heartbeat, on Redis's clock. A frozen process falls silent. */
  silentMs: number;
  /** False as soon as Redis has seen its connection close, as when it is killed. */
  connected: boolean;
  /** Jobs that it has not taken yet. */
  waiting: number;
}

export interface Roll {
  /** Redis's clock, in milliseconds since the epoch. */
  now: number;
  /** Whether Redis knew nothing of this member. */
  unknown: boolean;
  /** Only a gateway is told of the others. */
  members: Member[];
}

type Row = [id: string, note: string, silentMs: number, listeners: number, waiting: number];

const beat = script<[now: number, added: number, rows: Row[]]>(
  'hintgateBeat',
  1,
  `local id, note, role, channels = unpack(ARGV)
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local added = redis.call('HSET', KEYS[1], id, string.format('%.0f ', now) .. note)
  local rows = {}
  local all = role == 'gateway' and redis.call('HGETALL', KEYS[1]) or {}
  for at = 1, #all, 2 do
    local seen, text = string.match(all[at + 1], '^(%d+) (.*)$')
    local listeners = redis.call('PUBSUB', 'NUMSUB', channels .. all[at])[2]
    local waiting = redis.call('LLEN', '${PREFIX}:' .. all[at] .. ':wait')
    rows[#rows + 1] = { all[at], text, now - seen, listeners, waiting }
  end
  return { now, added, rows }`,
);

/** One heartbeat. */
export async function announce(redis: Redis, id: string, note: Note): Promise<Roll> {
  const text = JSON.stringify(note);
  const [now, added, rows] = await beat(redis, MEMBERS, id, text, note.role, channelOf(redis, ''));
  const members = rows.map(([other, itsNote, silentMs, listeners, waiting]) => ({
    id: other,
    note: JSON.parse(itsNote) as Note,
    silentMs,
    connected: listeners > 0,
    waiting,
  }));
  return { now, unknown: added === 1, members };
}

/** The stores of the live gateways that joined before gateway `self`. */
export function storesOfElders(members: Member[], now: number, self: string): string[] {
  const gateways = members
    .flatMap(({ id, note, connected, silentMs }) =>
      note.role === 'gateway' && connected && silentMs < ELDER_SILENT_MS
        ? { id, store: note.store, since: note.since ?? now - silentMs }
        : [],
    )
    .sort((a, b) => a.since - b.since || (a.id < b.id ? -1 : 1));
  const place = gateways.findIndex(({ id }) => id === self);
  return gateways.slice(0, place).map(({ store }) => store);
}

export async function forget(redis: Redis, id: string): Promise<void> {
  await redis.hdel(MEMBERS, id);
}
