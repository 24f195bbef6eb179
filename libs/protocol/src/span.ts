import type { HintgateError } from './errors';

export type Attributes = Record<string, string | number | boolean | undefined>;

/** The exported twin of a span, which exists only in a sampled trace. */
export interface Trace {
  readonly traceId: string;
  /** The W3C header that makes another process's spans children of this one. */
  readonly traceparent: string;
  child(span: Span): Trace;
  end(span: Span): void;
}

/**
 * A timed part of a request. One tree of spans feeds `explain`, the console, metrics and traces.
 * Attributes never hold SQL literals, questions or message content.
 */
export class Span {
  readonly children: Span[] = [];
  /** On the clock of `performance.now()`. */
  readonly start: number;
  duration: number | undefined;
  error: HintgateError | undefined;
  trace: Trace | undefined;

  constructor(
    readonly name: string,
    readonly attributes: Attributes = {},
    start: number = performance.now(),
  ) {
    this.start = start;
  }

  child(name: string, attributes?: Attributes, start?: number): Span {
    const span = new Span(name, attributes, start);
    span.trace = this.trace?.child(span);
    this.children.push(span);
    return span;
  }

  end(error?: HintgateError, at: number = performance.now()): void {
    this.duration = at - this.start;
    this.error = error;
    this.trace?.end(this);
  }
}
