import type { MethodName } from '@hintgate/protocol';
import type { JsonTextReader } from '@hintgate/text/json-reader';

export type Arguments = Record<string, unknown>;

/** The method call that a tool call stands for. */
export interface ToolRequest {
  method: MethodName;
  params: Arguments;
  textOf: (result: never) => string;
}

/** What a tool knows of the request beyond its arguments. */
export interface ToolContext {
  /** The names of the params that the caller's hints and skills declare. */
  hintParams?(): string[];
  hintHeader?: string;
  jsonText: JsonTextReader;
}

/** It may change its arguments, and throw a HintgateError. */
export type Tool = (args: Arguments, context: ToolContext) => ToolRequest;

/** Clients cut a result at about 25,000 of their own tokens, and give up on a call near 60 s. */
export const TOOL_LIMITS = { tokens: 20_000, timeoutMs: 55_000 } as const;

/** Lowers an argument, under either of its spellings, to `most`. Says whether it was higher. */
export function lower(args: Arguments, name: string, camelName: string, most: number): boolean {
  const key = args[name] === undefined ? camelName : name;
  const given = args[key];
  if (typeof given === 'object' || !(Number(given) > most)) return false;
  args[key] = most;
  return true;
}
