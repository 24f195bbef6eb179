import { setImmediate as nextTurn } from 'node:timers/promises';
import { BUILT_IN_HINTS } from '@hintgate/engine/hints/built-in';
import {
  DEFAULTS,
  grantsOf,
  HintgateError,
  isGranted,
  matchesAny,
  type AuditParams,
  type Caller,
  type Grant,
  type ResultOf,
} from '@hintgate/protocol';
import { auditRows } from '@hintgate/store/access/audit-store';
import { NOBODY } from '@hintgate/store/access/fair-shares';
import type { Store } from '@hintgate/store/connection';
import { entriesOf, type PlacedEntry } from './audit-batch';
import { labelSchema } from './settings';

/** A page ends after reading this much, so that a filter that matches little answers in time. */
const READ_BYTES = 16 * 2 ** 20;

export interface AuditView {
  /** Older entries are past their age, though they may not be deleted yet. */
  keptSince: number;
  /** For each source, the name under which it is granted. */
  grantNames: Map<string, string>;
}

type Place = Pick<PlacedEntry, 'time' | 'key'>;

const newerFirst = (a: Place, b: Place): number =>
  b.time - a.time || (a.key === b.key ? 0 : a.key < b.key ? 1 : -1);

function tenantToRead({ unauthenticated }: AuditParams, { tenant }: Caller): string {
  if (!unauthenticated) return tenant;
  if (tenant === DEFAULTS.tenant) return NOBODY;
  const message = `Only an admin of the tenant "${DEFAULTS.tenant}" may list refusals that have no caller.`;
  throw new HintgateError('forbidden', 'not_permitted', message);
}

/** Where the page starts: it holds only what is older. */
function startOf({ cursor, until }: AuditParams): Place {
  const limit = { time: until ? Date.parse(until) : Number.MAX_SAFE_INTEGER, key: '' };
  if (!cursor) return limit;
  const [time, key = ''] = cursor.split(':');
  return Number(time) < limit.time ? { time: Number(time), key } : limit;
}

/** An admin whose own grants are narrow does not read others' questions and SQL beyond them. */
function isWithin(grant: Grant, entry: PlacedEntry['entry'], { grantNames }: AuditView): boolean {
  const { scope_id, chain_id, hints, sources, query } = entry;
  if (chain_id !== undefined && grant.chains === 'none') return false;
  if (scope_id !== undefined && !matchesAny(grant.scopes, scope_id)) return false;
  if (query !== undefined && sources.length === 0) return grant.sources.includes('*');
  // A refused call has its hints as they were sent, and each may be the name of a source.
  const named = hints
    .flatMap((list) => list.split(/[\s+,]+/))
    .filter((hint) => hint !== '' && !BUILT_IN_HINTS.includes(hint));
  return [...sources, ...named].every((name) =>
    isGranted(grant.sources, { name, grant: grantNames.get(name) ?? name }),
  );
}

function isWanted(params: AuditParams, entry: PlacedEntry['entry']): boolean {
  const exact = (['method', 'outcome', 'scope_id', 'request_id'] as const).every(
    (field) => params[field] === undefined || params[field] === entry[field],
  );
  return exact && (params.source === undefined || entry.sources.includes(params.source));
}

export async function listAudit(
  store: Store,
  params: AuditParams,
  caller: Caller,
  view: AuditView,
): Promise<ResultOf<'audit.list'>> {
  const tenant = tenantToRead(params, caller);
  if (!labelSchema.optional().safeParse(params.caller).success) return { entries: [] };
  const start = startOf(params);
  const since = Math.max(view.keptSince, params.since ? Date.parse(params.since) : 0);
  const range = { tenant, caller: params.caller, since, until: start.time };
  const adminGrants = grantsOf(caller).filter(({ admin }) => admin);
  let found: PlacedEntry[] = [];
  let end: Place | undefined;
  let read = 0;

  // Rows overlap in time, so the page is complete only once a row ends before its last entry.
  for await (const row of auditRows(store, range)) {
    if (row.last_at < (found[params.limit]?.time ?? 0)) break;
    if (read > READ_BYTES && row.last_at + 1 < start.time) {
      const time = row.last_at + 1;
      found = found.filter((each) => each.time >= time);
      end = { time, key: '' };
      break;
    }
    const wanted = entriesOf(row).filter(
      (each) =>
        each.time >= since &&
        newerFirst(start, each) < 0 &&
        isWanted(params, each.entry) &&
        adminGrants.some((grant) => isWithin(grant, each.entry, view)),
    );
    found = [...found, ...wanted].sort(newerFirst).slice(0, params.limit + 1);
    read += row.bytes;
    await nextTurn();
  }
  if (found.length > params.limit) end = found[params.limit - 1];
  return {
    entries: found
      .slice(0, params.limit)
      .map(({ time, entry }) => ({ at: new Date(time).toISOString(), ...entry })),
    cursor: end && `${end.time}:${end.key}`,
  };
}
