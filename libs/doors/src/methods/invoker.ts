import { randomBytes } from 'node:crypto';
import {
  Deadline,
  DEFAULTS,
  HintgateError,
  methodTable,
  Span,
  type Call,
  type Caller,
  type Door,
  type Handlers,
  type Logger,
  type MethodSpec,
  type RequestRecord,
} from '@hintgate/protocol';
import { didYouMean } from '@hintgate/text/nearest';
import { internalError } from './internal-error';
import { parseParams } from './params';
import { requirePermission, requireScope } from './permissions';

/** What a door knows of one exchange with a client. A batch's entries share one. */
export interface Exchange {
  /** From `newRequestId`. The client is told it. */
  id: string;
  door: Door;
  caller: Caller;
  traceparent?: string;
  /** The calls that are running. A door aborts them when the client hangs up. */
  deadlines: Deadline[];
  /** The client has gone, so a call that has yet to start never does. */
  cancelled?: boolean;
  /** How many have begun. The later entries of a batch are recorded as ID.2, ID.3 and so on. */
  calls?: number;
}

export interface InvokerPorts {
  handlers: Handlers<typeof methodTable>;
  /** Throws where the caller or the gateway is over a limit. Each admitted call is then released. */
  admit(caller: Caller): void | Promise<void>;
  release(caller: Caller): void;
  /** Gives the request's span its `trace`, if it is sampled. */
  startTrace(span: Span, traceparent: string | undefined): void;
  observe(record: RequestRecord): void;
  log: Logger;
}

type Handler = (params: Record<string, unknown>, call: Call) => unknown;

const SPECS = new Map<string, MethodSpec>(Object.entries(methodTable));

const PROCESS = randomBytes(6).toString('hex');
let requests = 0;

export const newRequestId = (): string => `${PROCESS}-${(++requests).toString(36)}`;

export const isMethod = (name: string): boolean => SPECS.has(name);

/** The one way into the method table, for every door. */
export class Invoker {
  constructor(private readonly ports: InvokerPorts) {}

  /** Rejects only with a HintgateError. A frozen result never changes, so its JSON can be kept. */
  async invoke(method: string, given: unknown, exchange: Exchange): Promise<unknown> {
    const { ports } = this;
    const { caller } = exchange;
    exchange.calls = (exchange.calls ?? 0) + 1;
    const id = exchange.calls > 1 ? `${exchange.id}.${exchange.calls}` : exchange.id;
    const spec = SPECS.get(method);
    const record = newRecord(id, exchange.door, spec ? method : 'unknown', caller);
    const { span, facts } = record;
    ports.startTrace(span, exchange.traceparent);
    let admitted = false;
    let deadline: Deadline | undefined;
    try {
      const admission = ports.admit(caller);
      if (admission) await admission;
      admitted = true;
      if (!spec) throw unknownMethod(method);
      requirePermission(caller, method, spec.permission);
      const params = (record.params = parseParams(spec, given));
      requireScope(caller, params.scope_id);
      deadline = new Deadline((params.timeout_ms as number | undefined) ?? DEFAULTS.timeoutMs);
      exchange.deadlines.push(deadline);
      if (exchange.cancelled) deadline.abort();
      if (deadline.reason) throw deadline.reason;
      const handler = (ports.handlers as unknown as Record<string, Handler>)[method] as Handler;
      const result = handler(params, { id, caller, deadline, span, facts });
      // Context methods return what they have at the deadline; all others are cut off here.
      const keepsOwnTime = 'timeout_ms' in spec.params.shape || !(result instanceof Promise);
      return (record.result = await (keepsOwnTime ? result : deadline.race(result)));
    } catch (thrown) {
      record.error =
        thrown instanceof HintgateError
          ? thrown
          : internalError(ports.log, thrown, {
              request_id: id,
              trace_id: span.trace?.traceId,
              method: record.method,
            });
      // Steps that are still running serve nobody now.
      deadline?.abort(record.error);
      throw record.error;
    } finally {
      deadline?.release();
      if (admitted) ports.release(caller);
      span.end(record.error);
      ports.observe(record);
    }
  }

  /** Notes a request that a door refused before any method ran. */
  refuse(id: string, door: Door, caller: Caller | undefined, error: HintgateError): void {
    const record = newRecord(id, door, 'unknown', caller);
    record.span.end((record.error = error));
    this.ports.observe(record);
  }
}

function newRecord(
  id: string,
  door: Door,
  method: string,
  caller: Caller | undefined,
): RequestRecord {
  const span = new Span(method, { request_id: id, door, cache: undefined });
  return {
    id,
    at: Date.now(),
    door,
    method,
    caller,
    params: undefined,
    result: undefined,
    error: undefined,
    facts: {},
    span,
  };
}

function unknownMethod(method: string): HintgateError {
  const names = [...SPECS.keys()];
  return new HintgateError(
    'method',
    'unknown_method',
    `There is no method "${method.slice(0, 80)}".${didYouMean(method, names)} The methods are ${names.join(', ')}.`,
  );
}
