import {
  HintgateError,
  methodTable,
  type Caller,
  type Handlers,
  type MethodName,
  type operationMethods,
  type RequestRecord,
  type RequestSummary,
} from '@hintgate/protocol';
import { deletedSince } from '@hintgate/store/documents/deletions';
import { LRUCache } from 'lru-cache';
import { auditMasks, type AuditMasks } from '@hintgate/masking/audit-masks';
import type { TelemetryPorts } from './ports';
import { keptRequest, type KeptReply, type KeptRequest, type WithheldReason } from './kept-request';
import { givesContext } from './outcome';
import { RecentRequests } from './recent-requests';
import { recheckMasks, RecheckTimer } from './rechecks';
import { detailOf, summaryOf } from './request-views';
import { statusFor } from './status';
import { Traffic } from './traffic';

const TENANTS_KEPT = 64;
/** The recent requests of all tenants, in equal shares. */
const KEPT_BYTES = 48 * 2 ** 20;
/** Rows and files vanish from sources unannounced. This bounds how long a reply outlives them. */
const REPLY_MS = 60 * 60 * 1000;
/** A deletion is dated from before its commit, and by the clock of whichever gateway made it. */
const DELETION_SLACK_MS = 5000;
const UNLISTED = new Set(['ops.status', 'ops.requests', 'ops.request', 'access.whoami']);

export interface Operations {
  observe(record: RequestRecord): void;
  handlers: Handlers<typeof operationMethods>;
  close(): void;
}

interface Activity {
  traffic: Traffic;
  recent: RecentRequests;
}

/** The console's own polling and browsing would otherwise be most of what it shows. */
function isListed({ door, method }: RequestRecord): boolean {
  if (UNLISTED.has(method)) return false;
  if (door !== 'console' || givesContext(method)) return true;
  const permission = methodTable[method as MethodName]?.permission;
  return permission !== 'context' && permission !== 'read_chains';
}

function mentions(request: RequestSummary, text: string): boolean {
  const { request_id, trace_id, caller, scope_id, about, error, model_call: model } = request;
  return [request_id, trace_id, caller, scope_id, about, error?.reason, error?.message]
    .concat(model?.provider, model?.model, request.hints, request.sources, request.failures)
    .join('\n')
    .toLowerCase()
    .includes(text.trim().toLowerCase());
}

/** What the console shows of this gateway. */
export function operations(ports: TelemetryPorts): Operations {
  const { engine, store } = ports;
  const tenants = new LRUCache<string, Activity>({ max: TENANTS_KEPT });
  const requestsOf = (caller: Caller): KeptRequest[] =>
    tenants.get(caller.tenant)?.recent.visibleTo(caller) ?? [];
  const masks = (): AuditMasks => auditMasks(engine().sources.map(({ info }) => info));
  const rechecks = new RecheckTimer(() =>
    [...tenants.values()].flatMap(({ recent }) => recent.all),
  );

  function addTenant(tenant: string): Activity {
    const activity = { traffic: new Traffic(), recent: new RecentRequests() };
    const wasFull = tenants.size === TENANTS_KEPT;
    tenants.set(tenant, activity);
    for (const { recent } of wasFull ? [activity] : tenants.values())
      recent.limitTo(KEPT_BYTES / tenants.size);
    return activity;
  }

  /** A kept reply must not become a way to read what has since been hidden or deleted. */
  async function reasonToWithhold(request: KeptRequest): Promise<WithheldReason | undefined> {
    const { at, facts, caller, scope = '' } = request;
    if (request.storeId !== store().id) return 'store_restored';
    // A date in the future means that the clock was set back, so the reply's age is not known.
    if (at > Date.now() || Date.now() - at > REPLY_MS) return 'expired';
    const changed = request.sources.some(
      (source) => facts.sources?.includes(source.info.name) && !engine().sources.includes(source),
    );
    if (changed) return 'settings_changed';
    const deleted =
      facts.hints?.includes('search') &&
      (await deletedSince(store(), { tenant: caller.tenant, scope }, at - DELETION_SLACK_MS));
    return deleted ? 'documents_deleted' : undefined;
  }

  async function replyOf(request: KeptRequest): Promise<KeptReply> {
    const reason = request.reply.state === 'kept' && (await reasonToWithhold(request));
    return reason ? { state: 'withheld', reason } : request.reply;
  }

  return {
    observe(record) {
      const { caller } = record;
      if (!caller || !isListed(record)) return;
      const { traffic, recent } = tenants.get(caller.tenant) ?? addTenant(caller.tenant);
      traffic.add(record);
      if (recent.wants(record))
        recent.add(keptRequest(record, caller, engine().sources, store().id));
      if (record.facts.rechecks) rechecks.start();
    },
    close: () => rechecks.close(),
    handlers: {
      'ops.status': (_params, { caller }) =>
        statusFor(caller, ports, tenants.get(caller.tenant)?.traffic ?? new Traffic()),
      async 'ops.requests'(
        { method, outcome, min_ms = 0, within_ms, text, order, limit },
        { caller },
      ) {
        const all = requestsOf(caller);
        await recheckMasks(all);
        const since = Date.now() - (within_ms ?? Infinity);
        const masking = masks();
        const found = all.filter(
          (each) =>
            (method ?? each.method) === each.method &&
            (outcome ?? each.outcome) === each.outcome &&
            each.durationMs >= min_ms &&
            each.at + each.durationMs >= since &&
            (text === undefined || mentions(summaryOf(each, masking), text)),
        );
        if (order === 'slowest') found.sort((a, b) => b.durationMs - a.durationMs);
        return {
          requests: found.slice(0, limit).map((each) => summaryOf(each, masking)),
          total: found.length,
          methods: [...new Set(all.map((each) => each.method))].sort(),
        };
      },
      async 'ops.request'({ request_id }, { caller }) {
        const request = requestsOf(caller).find(({ id }) => id === request_id);
        await recheckMasks(request ? [request] : []);
        if (request) return detailOf(request, await replyOf(request), masks());
        throw new HintgateError(
          'not_found',
          'unknown_request',
          'This gateway holds no such request for this key: newer ones replaced it, or another gateway answered it. An admin finds it with audit.list.',
        );
      },
    },
  };
}
