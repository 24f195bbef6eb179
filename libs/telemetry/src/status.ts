import type { SourceHandle } from '@hintgate/engine/sources/source-handle';
import {
  matchesAny,
  type Caller,
  type GatewayStatus,
  type Indexing,
  type SourceState,
  type TeamStatus,
} from '@hintgate/protocol';
import { version } from '../../../package.json';
import type { TelemetryPorts } from './ports';
import type { Traffic } from './traffic';

/** A breaker does not count the queue's faults, so it stays closed while nobody serves its source. */
function stateOf({ info, health }: SourceHandle, team: TeamStatus | undefined): SourceState {
  if (!team) return health;
  const isServed = team.workers.some(({ sources }) => sources.includes(info.name));
  return isServed && team.queue === 'closed' ? health : 'no_worker';
}

/** The gateway as one caller may see it: its own sources, and the workers that serve them. */
export async function statusFor(
  caller: Caller,
  { engine, teamStatus, indexing }: TelemetryPorts,
  traffic: Traffic,
): Promise<GatewayStatus> {
  const granted = new Set(
    engine()
      .describe(caller)
      .sources.map(({ name }) => name),
  );
  const narrowed = <Part extends { sources: string[] }>(parts: Part[]): Part[] =>
    parts
      .map((part) => ({ ...part, sources: part.sources.filter((name) => granted.has(name)) }))
      .filter(({ sources }) => sources.length > 0 || caller.sources.includes('*'));
  const isOwn = ({ source, tenant = caller.tenant, scope }: Indexing): boolean =>
    tenant === caller.tenant &&
    (source === undefined || granted.has(source)) &&
    (scope === undefined || matchesAny(caller.scopes, scope));
  const behind = (await indexing(caller.tenant)).filter(isOwn);
  const team = teamStatus();
  return {
    version,
    mode: team ? 'team' : 'embedded',
    started_at: new Date(performance.timeOrigin).toISOString(),
    problems: team?.problems ?? [],
    sources: engine()
      .sources.filter(({ info }) => granted.has(info.name))
      .map((source) => ({
        name: source.info.name,
        type: source.info.type,
        breaker: source.state,
        state: stateOf(source, team),
      })),
    indexing: behind.map(({ tenant: _tenant, scope, ...rest }) => ({ ...rest, scope_id: scope })),
    team: team && {
      queue: team.queue,
      cache: team.cache,
      workers: narrowed(team.workers),
      queues: narrowed(team.queues),
    },
    ...traffic.report(),
  };
}
