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
  type HintsResult,
  type Logger,
  type MethodSpec,
  type Permission,
  type RequestRecord,
} from '@hintgate/protocol';
import { isSlowToRead } from '@hintgate/sql/tokens';
import { unwrapStatement } from '@hintgate/sql/unwrap';
import { didYouMean } from '@hintgate/text/nearest';
import { ownTurn } from '@hintgate/text/pace';
import { Outbox, unreadReplies } from '../replies/outbox';
import type { Exchange } from './exchange';
import { hintParamsOf } from './hint-params';
import { internalError } from './internal-error';
import { parseParams } from './params';
import { callerInScope, requirePermission } from './permissions';

/** A command that opens only the store has some of the handlers, and no limits or traces. */
export interface InvokerPorts {
  handlers: Partial<Handlers<typeof methodTable>>;
  /** What `context.hints` would tell this caller. */
  describe?(caller: Caller): HintsResult;
  /** Throws where the caller or the gateway is over a limit. Each admitted call is then released. */
  admit?(caller: Caller): void | Promise<void>;
  release?(caller: Caller): void;
  /** Gives the request's span its `trace`, if it is sampled. */
  startTrace?(span: Span, traceparent: string | undefined): void;
  observe(record: RequestRecord): void;
  log: Logger;
}

type Handler = (params: Record<string, unknown>, call: Call) => unknown;

const SPECS = new Map<string, MethodSpec>(Object.entries(methodTable));

const READING: Permission[] = ['context', 'read_chains', 'admin'];

export const isMethod = (name: string): boolean => SPECS.has(name);

/** The one way into the method table, for every door. */
export class Invoker {
  readonly outbox = new Outbox();

  constructor(private readonly ports: InvokerPorts) {}

  /** The method's result. It rejects only with a HintgateError. */
  invoke(method: string, given: unknown, exchange: Exchange): Promise<unknown> {
    return this.#call(method, given, exchange, (result) => result);
  }

  /** As `invoke`, but gives the JSON of what `show` makes of the result. The outbox counts it. */
  answer(
    method: string,
    given: unknown,
    exchange: Exchange,
    show: (result: never) => unknown = (result) => result,
  ): Promise<Buffer[]> {
    return this.#call(method, given, exchange, (result, isRead) =>
      this.outbox.write(exchange, result, show(result as never), isRead),
    );
  }

  async #call<Reply>(
    method: string,
    given: unknown,
    exchange: Exchange,
    replyOf: (result: unknown, isRead: boolean) => Reply | Promise<Reply>,
  ): Promise<Reply> {
    const { ports, outbox } = this;
    const { caller } = exchange;
    const id = exchange.nextCallId();
    const spec = SPECS.get(method);
    const record = newRecord(id, exchange.door, spec ? method : 'unknown', caller);
    const { span, facts } = record;
    ports.startTrace?.(span, exchange.traceparent);
    let admitted = false;
    let deadline: Deadline | undefined;
    try {
      if (outbox.isFull(exchange)) throw unreadReplies();
      const admitting = ports.admit?.(caller);
      if (admitting) await admitting;
      admitted = true;
      if (!spec) throw unknownMethod(method);
      requirePermission(caller, method, spec.permission);
      const params = (record.params = await parseParams(spec, given, exchange.jsonText));
      // Done here, so that history and the audit log mask the statement and not its wrapper.
      if (typeof params.query === 'string' && this.#takesStatement(method, caller))
        params.query = unwrapStatement(params.query);
      const scoped = callerInScope(caller, spec.permission, params.scope_id);
      const timeoutMs = params.timeout_ms as number | undefined;
      deadline = new Deadline(timeoutMs ?? exchange.timeoutMs ?? DEFAULTS.timeoutMs);
      exchange.attach(deadline);
      if (deadline.reason) throw deadline.reason;

      const call: Call = { id, caller: scoped, deadline, span, facts };
      const isRead = READING.includes(spec.permission);
      const run = (): Promise<Reply> =>
        this.#handle(method, spec, params, call).then((result) =>
          replyOf((record.result = result), isRead),
        );
      if (!spec.mayReturnMuch?.(params)) return await run();
      return await outbox.inTurn(exchange, deadline, () => {
        if (!isRead) outbox.requireRoom(exchange);
        return run();
      });
    } catch (thrown) {
      record.result = undefined;
      record.error = this.#errorOf(thrown, record);
      // Steps that are still running serve nobody now.
      deadline?.abort(record.error);
      throw record.error;
    } finally {
      deadline?.release();
      if (admitted) ports.release?.(caller);
      span.end(record.error);
      // The audit log masks a statement in one go, and many calls may end together.
      if (isSlowToRead(record.params?.query)) await ownTurn();
      ports.observe(record);
    }
  }

  /** Where no statement is run, `query` may be a hint's or a skill's own param, and any text. */
  #takesStatement(method: string, caller: Caller): boolean {
    if (method !== 'mcp.context') return method === 'sql.query';
    const offered = this.ports.describe?.(caller);
    return !offered || !hintParamsOf(offered).includes('query');
  }

  #handle(
    method: string,
    spec: MethodSpec,
    params: Record<string, unknown>,
    call: Call,
  ): Promise<unknown> {
    const handler = (this.ports.handlers as unknown as Record<string, Handler>)[method] as Handler;
    const result = Promise.resolve(handler(params, call));
    // Context methods return what they have at the deadline; all others are cut off here.
    return 'timeout_ms' in spec.params.shape ? result : call.deadline.race(result);
  }

  /** Runs work that is no method, such as a call to a model, within the same limits and records. */
  async serve(
    name: string,
    exchange: Exchange,
    work: (record: RequestRecord) => Promise<void>,
  ): Promise<void> {
    const { ports } = this;
    const { caller } = exchange;
    const record = newRecord(exchange.nextCallId(), exchange.door, name, caller);
    ports.startTrace?.(record.span, exchange.traceparent);
    try {
      await ports.admit?.(caller);
      await work(record).finally(() => ports.release?.(caller));
    } catch (thrown) {
      throw (record.error = this.#errorOf(thrown, record));
    } finally {
      record.span.end(record.error);
      ports.observe(record);
    }
  }

  #errorOf(thrown: unknown, { id, span, method }: RequestRecord): HintgateError {
    if (thrown instanceof HintgateError) return thrown;
    const fields = { request_id: id, trace_id: span.trace?.traceId, method };
    return internalError(this.ports.log, thrown, fields);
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
