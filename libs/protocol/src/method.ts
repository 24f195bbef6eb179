import * as z from 'zod';
import type { Caller } from './caller';
import type { Deadline } from './deadline';
import type { HintgateError } from './errors';
import { DEFAULTS, LIMITS } from './limits';
import type { Span } from './span';

export type Permission =
  | 'context'
  | 'read_chains'
  | 'write_chains'
  | 'erase_chains'
  | 'review_knowledge'
  | 'write_documents'
  | 'admin';

/** One row of the method table. JSON-RPC, MCP, the client library and the docs all read it. */
export interface MethodSpec {
  summary: string;
  /** Checked before the handler runs, as is the caller's right to `scope_id`. */
  permission: Permission;
  /** Whether sending it twice does no more than sending it once. */
  repeatable: boolean;
  /** Whether these params may get megabytes of reply. A caller's calls of that kind take turns. */
  mayReturnMuch?(params: Record<string, unknown>): boolean;
  /** Strict, unless the handler checks the remaining params itself. */
  params: z.ZodObject;
  result: z.ZodType;
}

export type Door = 'jsonrpc' | 'mcp' | 'stdio' | 'cli' | 'llm' | 'console';

/** Tokens as a provider counted them. `input` includes those read from and written to its cache. */
export type TokenUsage = Record<'input' | 'output' | 'cache_read' | 'cache_write', number>;

/** What is recorded of a call through the model door. */
export interface ModelCall {
  provider: string;
  model?: string;
  usage?: TokenUsage;
}

/** What a handler knows of the request. */
export interface Call {
  id: string;
  caller: Caller;
  deadline: Deadline;
  span: Span;
  /** What the handler adds to the request's record. */
  facts: {
    sources?: string[];
    hints?: string[];
    tokens?: number;
    tokensCut?: number;
    /** A context reply has no rows, and no hint gave an item. */
    isEmpty?: boolean;
    modelCall?: ModelCall;
    /** The statement to log, where it has been masked already, as by its database's schema. */
    maskedQuery?: string | undefined;
    /** One for each database that the statement may be meant for. Whoever logs it asks these first. */
    rechecks?: Recheck[] | undefined;
  };
}

/**
 * Asks a database whether its schema has changed since a statement was masked, as where a view has
 * replaced a table. If so, it gives the way to mask by the new one. It never rejects.
 */
export type Recheck = () => Promise<((sql: string) => string) | undefined>;

export type Handlers<Specs extends Record<string, MethodSpec>> = {
  [Name in keyof Specs]: (
    params: z.output<Specs[Name]['params']>,
    call: Call,
  ) => z.output<Specs[Name]['result']> | Promise<z.output<Specs[Name]['result']>>;
};

/** A finished or refused request, as the audit log, metrics and the console are told of it. */
export interface RequestRecord {
  id: string;
  /** Milliseconds since the epoch. */
  at: number;
  door: Door;
  /** A name in the method table, one of the model door's, or `unknown`. */
  method: string;
  /** Absent when authentication failed. */
  caller: Caller | undefined;
  /** As checked; absent when they were refused. */
  params: Record<string, unknown> | undefined;
  result: unknown;
  error: HintgateError | undefined;
  facts: Call['facts'];
  span: Span;
}

/**
 * A list of `min` to `max` items. Every list in a method's params is one of these: zod's own `max`
 * checks each item first, and keeps a fault for each, however long the list is.
 */
export function listOf<Item extends z.ZodType>(
  item: Item,
  max: number,
  { min = 0, remedy = '' } = {},
): z.ZodType<z.output<Item>[], z.input<Item>[]> {
  const list = z.array(item).max(max);
  const refuseLong = (given: z.input<Item>[], context: z.RefinementCtx): unknown => {
    if (Array.isArray(given) && given.length > max)
      context.addIssue(`expected at most ${max} items${remedy && `; ${remedy}`}`);
    return given;
  };
  return z.preprocess(refuseLong, min > 0 ? list.min(min) : list) as never;
}

export const nameSchema = z.string().min(1).max(LIMITS.nameChars);

export const scopeIdSchema = nameSchema
  .default(DEFAULTS.scope)
  .describe("A namespace within the caller's tenant for history, documents and chains.");

export const questionSchema = z.string().max(LIMITS.questionChars);
