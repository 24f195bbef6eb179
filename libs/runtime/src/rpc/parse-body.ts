import { HintgateError, LIMITS, messageOf } from '@hintgate/protocol';

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((entry) => nestsDeeperThan(entry, levels - 1));
  for (const key in value) {
    if (nestsDeeperThan((value as Record<string, unknown>)[key], levels - 1)) return true;
  }
  return false;
}

export function parseBody(text: string): unknown {
  let body: unknown;
  try {
    body = JSON.parse(text);
  } catch (error) {
    throw new HintgateError('parse', 'parse_error', `The body is not JSON: ${messageOf(error)}`);
  }
  if (nestsDeeperThan(body, LIMITS.nesting)) {
    throw new HintgateError(
      'request',
      'too_deep',
      `The body nests more than ${LIMITS.nesting} levels deep.`,
    );
  }
  return body;
}
