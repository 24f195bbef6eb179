import {
  DEFAULTS,
  invalidParams,
  isGranted,
  type Call,
  type Handlers,
  type HintgateError,
  type sourceMethods,
  type SourceView,
} from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import type { Database, OpenDatabase } from '../database/database';
import type { Engine } from '../engine';
import { Execution } from '../execution';
import { expected, valueOf } from '../outcome';
import type { InputPorts, StepContext, StepRequest } from '../plan-step';
import { databaseFinder } from '../upkeep/granted-database';
import { columnsOf, databaseView, writtenOf } from './database-view';
import { operatorView } from './operator-view';

const UNREAD_LISTED = 1000;

interface FeedState {
  status: { kind: 'down'; error: HintgateError } | { kind: 'indexing' | 'updating' | 'current' };
  size: number;
  unread: { key: string; why: string; isPartly: boolean }[];
}

export interface BrowsePorts extends InputPorts {
  feed(name: string): FeedState | undefined;
}

function feedView({ status, size, unread }: FeedState): Omit<SourceView, 'unread_total'> {
  if (status.kind === 'down') throw status.error;
  return {
    tables: [],
    joins: [],
    documents: size,
    indexing: status.kind === 'indexing',
    unread: unread.map(({ key, why, isPartly }) => ({ name: key, why, partly: isPartly })),
    written: [],
    written_total: 0,
    knowledge_faults: [],
  };
}

const bounded = (view: Omit<SourceView, 'unread_total'>): SourceView => ({
  ...view,
  unread: view.unread.slice(0, UNREAD_LISTED),
  unread_total: view.unread.length,
});

function requestOf(scope: string, { caller }: Call): StepRequest {
  const params = { scope_id: scope, max_tokens: DEFAULTS.maxTokens, format: 'json' } as const;
  return { tenant: caller.tenant, scope, caller, params };
}

/** The methods that show people a source. They open it by the steps that a context request takes. */
export function browseHandlers(engine: Engine, ports: BrowsePorts): Handlers<typeof sourceMethods> {
  const find = databaseFinder(() => engine.databases);

  async function open(database: Database, scope: string, call: Call): Promise<OpenDatabase> {
    const execution = new Execution(requestOf(scope, call), call, call.deadline, ports);
    await execution.run(database.signals);
    return valueOf<OpenDatabase>(execution.resultOf(database.signals));
  }

  return {
    async 'sources.get'({ source, scope_id }, call) {
      const named = engine.sources.find(
        ({ info }) => info.name === source && isGranted(call.caller.sources, info),
      );
      const feed = named && ports.feed(named.info.name);
      if (feed) {
        call.facts.sources = [named.info.name];
        return bounded(feedView(feed));
      }
      const { database } = find(source, call);
      const opened = await open(database, scope_id, call);
      const view = await databaseView(opened);
      return bounded({ ...view, ...operatorView(call.caller, database, opened) });
    },

    async 'sources.table'({ source, scope_id, table: name }, call) {
      const opened = await open(find(source, call).database, scope_id, call);
      const table = opened.ranking.index.find(name);
      if (!table)
        throw invalidParams('unknown_table', `There is no table "${clip(name, 256)}".`, {
          param: 'table',
        });
      const { caller, deadline, span } = call;
      const context: StepContext = {
        request: requestOf(scope_id, call),
        work: { deadline, span, owner: `${caller.tenant}/${caller.name}` },
        requestDeadline: deadline,
        provenance: { cached: true },
      };
      const known = { name: table.name, written: writtenOf(table, opened) };
      try {
        return {
          ...known,
          columns: columnsOf(table, await opened.snapshot.sample(table, context)),
        };
      } catch (error) {
        return { ...known, columns: columnsOf(table, undefined), problem: expected(error).message };
      }
    },
  };
}
