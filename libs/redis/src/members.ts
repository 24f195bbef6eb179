import type { Redis } from 'ioredis';
import { channelOf, PREFIX, script } from './connection';

const MEMBERS = `${PREFIX}:members`;
/** A gateway that has been silent for longer no longer stands for its store. */
const ELDER_SILENT_MS = 10_000;
/** A host that vanishes closes no connection. After this silence, its member is removed. */
const FORGOTTEN_MS = 60_000;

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

type Row = [id: string, note: string, silentMs: number, waiting: number];

/** BullMQ's own way to remove a queue begins with a write, which a full server refuses. */
const REMOVE = `local function remove(id)
    local queue = '${PREFIX}:' .. id .. ':'
    for _, list in ipairs({ 'wait', 'active' }) do
      for _, job in ipairs(redis.call('LRANGE', queue .. list, 0, -1)) do
        redis.call('DEL', queue .. job, queue .. job .. ':lock')
      end
    end
    for _, key in ipairs({ 'wait', 'active', 'marker', 'events', 'meta', 'id' }) do
      redis.call('DEL', queue .. key)
    end
    redis.call('HDEL', KEYS[1], id)
  end`;

/** A member whose process was killed has lost its subscription. Those go first, to make room. */
const beat = script<[now: number, added: number, rows: Row[]]>(
  'hintgateBeat',
  1,
  `${REMOVE}
  local self, note, role, channels = unpack(ARGV)
  local function listens(id) return redis.call('PUBSUB', 'NUMSUB', channels .. id)[2] > 0 end
  if not listens(self) then return redis.error_reply('ERR The subscription was dropped.') end
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local rows = { { self, note, 0, 0 } }
  local all = redis.call('HGETALL', KEYS[1])
  for at = 1, #all, 2 do
    local id, seen, text = all[at], string.match(all[at + 1], '^(%d+) (.*)$')
    if id == self then
    elseif now - seen > ${FORGOTTEN_MS} or not listens(id) then remove(id)
    elseif role == 'gateway' then
      rows[#rows + 1] = { id, text, now - seen, redis.call('LLEN', '${PREFIX}:' .. id .. ':wait') }
    end
  end
  return { now, redis.call('HSET', KEYS[1], self, string.format('%.0f ', now) .. note), rows }`,
);

const remove = script<null>('hintgateRemove', 1, `${REMOVE} remove(ARGV[1])`);

/** One heartbeat, which also clears up after the dead. */
export async function announce(redis: Redis, id: string, note: Note): Promise<Roll> {
  const text = JSON.stringify(note);
  const [now, added, rows] = await beat(redis, MEMBERS, id, text, note.role, channelOf(redis, ''));
  const members = rows.map(([member, itsNote, silentMs, waiting]) => ({
    id: member,
    note: JSON.parse(itsNote) as Note,
    silentMs,
    waiting,
  }));
  return { now, unknown: added === 1, members };
}

/** The stores of the live gateways that joined before gateway `self`. */
export function storesOfElders(members: Member[], now: number, self: string): string[] {
  const gateways = members
    .flatMap(({ id, note, silentMs }) =>
      note.role === 'gateway' && silentMs < ELDER_SILENT_MS
        ? { id, store: note.store, since: note.since ?? now - silentMs }
        : [],
    )
    .sort((a, b) => a.since - b.since || (a.id < b.id ? -1 : 1));
  const place = gateways.findIndex(({ id }) => id === self);
  return gateways.slice(0, place).map(({ store }) => store);
}

/** Removes all that Redis holds for a member, a worker's queue included. */
export function forget(redis: Redis, id: string): Promise<unknown> {
  return remove(redis, MEMBERS, id);
}
