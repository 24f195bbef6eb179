import type { Redis } from 'ioredis';
import { channelOf, PREFIX, script } from './connection';

const MEMBERS = `${PREFIX}:members`;
/** The revisions that may have queues in Redis. It stands in for KEYS, which is often forbidden. */
export const REVISIONS = `${PREFIX}:revisions`;

/** A member that has sent no heartbeat for this long counts as dead, until it sends one. */
const DEAD_MS = 5000;
/** A host that vanishes closes no connection, so its member is removed after this silence. */
const REMOVED_MS = 60_000;

export interface WorkerInfo {
  kind: 'worker';
  /** Its host and process, for people to read. */
  name: string;
  /** The name of each source that it takes new steps for, by revision. */
  serves: Record<string, string>;
  /** The revisions in its config whose file or folder its host does not have. */
  lacks: string[];
  /** The revisions whose queues it uses, including those for which it is only finishing jobs. */
  revisions: string[];
  /** How many steps it is running. */
  active: number;
}

export interface GatewayInfo {
  kind: 'gateway';
  store: string;
  /** The revisions in its config. */
  revisions: string[];
}

/** What a process says about itself in each heartbeat. */
export type MemberInfo = WorkerInfo | GatewayInfo;

export type Member<Info extends MemberInfo = MemberInfo> = Info & {
  /** The id of its current session. */
  id: string;
  /** When the process first joined, on Redis's clock. It is absent from its first heartbeat. */
  since?: number;
  /** The time since its last heartbeat. */
  silentMs: number;
};

/** Redis's answer to a heartbeat. */
export interface Team {
  /** Redis's clock, in milliseconds since the epoch. */
  now: number;
  /** Redis had no record of the sender: its session is new, or Redis has been emptied. */
  rejoined: boolean;
  /** Every gateway and worker, the longest-serving first. */
  members: Member[];
  /** Every revision that may have queues in Redis, whether or not a member still uses it. */
  revisions: string[];
}

type Row = [id: string, info: string, silentMs: number];

/** A killed process loses its subscription at once, which is how it is told from a frozen one. */
const heartbeat = script<[now: number, added: number, rows: Row[], revisions: string[]]>(
  'hintgateHeartbeat',
  2,
  `local members, revisions, self, info, channelPrefix = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]
  local function listens(id) return redis.call('PUBSUB', 'NUMSUB', channelPrefix .. id)[2] > 0 end
  if not listens(self) then return redis.error_reply('ERR The subscription was dropped.') end
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  local added = redis.call('HSET', members, self, string.format('%.0f ', now) .. info)
  for at = 4, #ARGV do redis.call('SADD', revisions, ARGV[at]) end
  local rows, all = {}, redis.call('HGETALL', members)
  for at = 1, #all, 2 do
    local id, seen, text = all[at], string.match(all[at + 1], '^(%d+) (.*)$')
    if now - seen > ${REMOVED_MS} or not listens(id) then redis.call('HDEL', members, id)
    else rows[#rows + 1] = { id, text, now - seen } end
  end
  return { now, added, rows, redis.call('SMEMBERS', revisions) }`,
);

/** Records that session `id` is alive, removes the members that are gone, and lists the rest. */
export async function sendHeartbeat(
  redis: Redis,
  id: string,
  info: MemberInfo & Pick<Member, 'since'>,
): Promise<Team> {
  const args = [id, JSON.stringify(info), channelOf(redis, ''), ...info.revisions];
  const [now, added, rows, revisions] = await heartbeat(redis, MEMBERS, REVISIONS, ...args);
  const joinedAt = ({ since, silentMs }: Member): number => since ?? now - silentMs;
  const members = rows
    .map(([member, text, silentMs]) => ({ ...JSON.parse(text), id: member, silentMs }) as Member)
    .filter(({ kind }) => kind === 'gateway' || kind === 'worker')
    .sort((a, b) => joinedAt(a) - joinedAt(b) || a.id.localeCompare(b.id));
  return { now, rejoined: added === 1, members, revisions };
}

/** Makes every gateway behave as if Redis had been emptied, and so send its steps again. */
export async function forgetMembers(redis: Redis): Promise<void> {
  await redis.del(MEMBERS);
}

export const isAlive = ({ silentMs }: Member): boolean => silentMs < DEAD_MS;

export function liveWorkers({ members }: Team): Member<WorkerInfo>[] {
  return members.filter((member) => member.kind === 'worker').filter(isAlive);
}
