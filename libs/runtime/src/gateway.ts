import { startAccess, type Access } from '@hintgate/access/access';
import { Invoker } from '@hintgate/doors/methods/invoker';
import { openRpcDocument } from '@hintgate/doors/rpc/open-rpc';
import type {
  Call,
  Caller,
  Handlers,
  HintsResult,
  Logger,
  methodTable,
  SourceInfo,
} from '@hintgate/protocol';
import { startTelemetry, type Telemetry } from '@hintgate/telemetry/telemetry';
import type { Backend } from './backend';
import { Closers } from './closers';
import type { Config } from './config/load';
import { watchConfig } from './config/watch';
import { openCore, type Core } from './core';
import { CurrentCore } from './current-core';
import { healthOf, type Health } from './health';
import { auditKnowledge, strandedKnowledge, type KnowledgeAudit } from './knowledge';
import { warmUp } from './warm-up';

/** A running gateway, with no door yet: HTTP, stdio and the command line each put one on it. */
export interface Gateway {
  /** The config in force. */
  readonly config: Config;
  readonly conversations: Core['conversations'];
  log: Logger;
  invoker: Invoker;
  access: Access;
  telemetry: Telemetry;
  /** What `context.hints` says, for a door's own use. */
  describe(caller: Caller): HintsResult;
  /** Does the work that the first question would otherwise wait for. */
  warmUp(): Promise<void>;
  health(): Promise<Health>;
  strandedKnowledge(): Promise<string[]>;
  indexing: Core['indexing'];
  auditKnowledge(source: SourceInfo): Promise<KnowledgeAudit | undefined>;
  close(): Promise<void>;
}

export interface GatewayOptions {
  /** False where no door serves /metrics. */
  metrics?: boolean;
  /** One that has been started already. The gateway closes it. */
  backend?: Backend;
}

type CoreHandlers = Core['handlers'];

/** Handlers that pass each call to whichever core is in force at the time. */
function forwardedTo(current: CurrentCore): CoreHandlers {
  const forward = (method: string) => (params: never, call: Call) =>
    current.core.handlers[method as keyof CoreHandlers](params, call);
  const methods = Object.keys(current.core.handlers);
  return Object.fromEntries(methods.map((name) => [name, forward(name)])) as CoreHandlers;
}

export async function startGateway(
  first: Config,
  log: Logger,
  { metrics = true, backend }: GatewayOptions = {},
): Promise<Gateway> {
  const closers = new Closers();
  try {
    const current = closers.add(new CurrentCore(await openCore(first, log, backend), first, log));
    await current.configure(first);
    const access = closers.add(
      await startAccess(first, {
        store: () => current.core.store,
        counter: () => current.core.backend.counter,
        onRestored: () => current.replace(),
        log,
      }),
    );
    const telemetry = closers.add(
      await startTelemetry(
        {
          engine: () => current.core.engine,
          store: () => current.core.store,
          indexing: (tenant) => current.core.indexing(tenant),
          teamStatus: () => current.core.backend.status?.(),
          log,
        },
        metrics,
      ),
    );
    const watcher = closers.add(
      watchConfig(first, log, {
        isKeyed: () => access.keyed,
        async apply(next) {
          await current.configure(next);
          access.configure(next);
        },
        async withdraw({ config, asksForKeys }) {
          if (asksForKeys) access.requireKeys();
          access.configure(config);
          await current.narrowTo(config);
        },
      }),
    );

    const handlers: Handlers<typeof methodTable> = {
      ...forwardedTo(current),
      ...access.handlers,
      ...telemetry.handlers,
      'rpc.discover': openRpcDocument,
    };
    const describe = (caller: Caller): HintsResult => current.core.engine.describe(caller);
    const invoker = new Invoker({
      handlers,
      describe,
      admit: (caller) => access.admit(caller),
      release: (caller) => access.release(caller),
      startTrace: (span, traceparent) => telemetry.startTrace(span, traceparent),
      observe(record) {
        access.observe(record);
        telemetry.observe(record);
      },
      log,
    });
    return {
      get config() {
        return current.config;
      },
      get conversations() {
        return current.core.conversations;
      },
      log,
      invoker,
      access,
      telemetry,
      describe,
      warmUp: () => warmUp(current.core, log),
      indexing: (tenant) => current.core.indexing(tenant),
      health: () => healthOf(current.core, watcher.problems()),
      strandedKnowledge: () =>
        strandedKnowledge(
          current.core.store,
          current.config.sources.map(({ info }) => info),
        ),
      auditKnowledge: (source) =>
        auditKnowledge(source, { ...current.core, folder: first.folder, log }),
      close: () => closers.close(),
    };
  } catch (error) {
    await closers.close();
    throw error;
  }
}
