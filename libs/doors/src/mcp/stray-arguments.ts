import { methodTable, type MethodName } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { nearest } from '@hintgate/text/nearest';
import type { Arguments } from './tool';

// Some clients add arguments of their own to every call, such as n8n's `toolCallId`. No model can
// take those away, so they are ignored. A slip of the model's is still refused, with the right name.

/** More than this is no client's habit, and is left for the method to refuse. */
const MOST_STRAYS = 20;

/** The names that a tool takes, or has a remedy for. */
export function argumentsOf(methods: MethodName[], others: string[] = []): Set<string> {
  return new Set([
    ...methods.flatMap((name) => Object.keys(methodTable[name].params.shape)),
    ...others,
  ]);
}

/** Removes the arguments that are like no real one, and returns their names. */
export function dropStrays(args: Arguments, own: Set<string>, others: () => string[]): string[] {
  const unknown = Object.keys(args).filter((name) => !own.has(name));
  if (unknown.length === 0) return unknown;
  const offered = new Set(others());
  const doubtful = unknown.filter((name) => !offered.has(name));
  if (doubtful.length > MOST_STRAYS) return [];
  const strays = doubtful.filter((name) => !isNearMiss(name, own) && !isSlipFor(name, offered));
  for (const name of strays) delete args[name];
  return strays;
}

/** Any short word is within two letters of a name such as `to`. */
function isNearMiss(name: string, real: Set<string>): boolean {
  const meant = nearest(name, real);
  return meant !== undefined && (meant.length > 2 || meant === name.toLowerCase());
}

/** A hint may have a param as general as `call_id` or `tool`, which does not make `toolCallId` a slip. */
function isSlipFor(name: string, hintParams: Set<string>): boolean {
  const meant = nearest(name, hintParams);
  return meant !== undefined && Math.abs(name.length - meant.length) <= 2;
}

/** A result that is a JSON object stays one. */
export function withStraysNoted(text: string, strays: string[]): string {
  const names = JSON.stringify(strays.map((name) => clip(name, 80)));
  return text.startsWith('{"') && text.endsWith('}')
    ? `${text.slice(0, -1)},"ignored_arguments":${names}}`
    : `${text}\n[ignored unknown arguments: ${names.slice(1, -1)}]`;
}
