import { hash } from 'node:crypto';

/** A short name for a JSON value, safe in keys and queue names, that reveals nothing of it. */
export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url').slice(0, 22);
}
