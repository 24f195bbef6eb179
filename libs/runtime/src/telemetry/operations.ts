import type { Engine } from '@hintgate/engine/engine';
import {
  HintgateError,
  type Caller,
  type GatewayStatus,
  type Handlers,
  type operationMethods,
  type RequestRecord,
} from '@hintgate/protocol';
import { LRUCache } from 'lru-cache';
import { version } from '../../../../package.json';
import type { Backend } from '../backend';
import { RecentRequests } from './recent-requests';
import { detailOf, summaryOf } from './request-views';
import { Traffic } from './traffic';

const TENANTS_KEPT = 64;
/** The console's own polling would otherwise be most of what it shows. */
const UNLISTED = new Set(['ops.status', 'ops.requests', 'ops.request', 'access.whoami']);

export interface Operations {
  observe(record: RequestRecord): void;
  handlers: Handlers<typeof operationMethods>;
}

/** What the console shows of this gateway. */
export function operations(engine: Engine, backend: Backend): Operations {
  const tenants = new LRUCache<string, { traffic: Traffic; recent: RecentRequests }>({
    max: TENANTS_KEPT,
  });
  const recordsOf = (caller: Caller): RequestRecord[] =>
    tenants.get(caller.tenant)?.recent.visibleTo(caller) ?? [];

  function statusFor(caller: Caller): GatewayStatus {
    const granted = new Set(engine.describe(caller).sources.map(({ name }) => name));
    const narrowed = <Part extends { sources: string[] }>(part: Part): Part => ({
      ...part,
      sources: part.sources.filter((name) => granted.has(name)),
    });
    const team = backend.status?.();
    return {
      version,
      mode: team ? 'team' : 'embedded',
      started_at: new Date(performance.timeOrigin).toISOString(),
      problems: team?.problems ?? [],
      sources: engine.sources
        .filter(({ info }) => granted.has(info.name))
        .map(({ info: { name, type }, state }) => ({ name, type, breaker: state })),
      team: team && {
        queue: team.queue,
        cache: team.cache,
        workers: team.workers.map(narrowed),
        queues: team.queues.map(narrowed),
      },
      traffic: (tenants.get(caller.tenant)?.traffic ?? new Traffic()).points(),
    };
  }

  return {
    observe(record) {
      if (!record.caller || UNLISTED.has(record.method)) return;
      let tenant = tenants.get(record.caller.tenant);
      if (!tenant)
        tenants.set(
          record.caller.tenant,
          (tenant = { traffic: new Traffic(), recent: new RecentRequests() }),
        );
      tenant.traffic.add(record);
      tenant.recent.add(record);
    },
    handlers: {
      'ops.status': (_params, { caller }) => statusFor(caller),
      'ops.requests': ({ method, outcome, min_ms = 0, text = '', limit }, { caller }) => ({
        requests: recordsOf(caller)
          .map(summaryOf)
          .filter(
            (each) =>
              (method ?? each.method) === each.method && (outcome ?? each.outcome) === each.outcome,
          )
          .filter((each) => each.duration_ms >= min_ms)
          .filter(({ request_id, trace_id, caller: name, scope_id, about, hints, sources }) =>
            [request_id, trace_id, name, scope_id, about, ...hints, ...sources]
              .join('\n')
              .toLowerCase()
              .includes(text.toLowerCase()),
          )
          .slice(0, limit),
      }),
      'ops.request'({ request_id }, { caller }) {
        const record = recordsOf(caller).find(({ id }) => id === request_id);
        if (record) return detailOf(record);
        throw new HintgateError(
          'not_found',
          'unknown_request',
          'This gateway no longer holds that request. The audit log keeps a record of each.',
        );
      },
    },
  };
}
