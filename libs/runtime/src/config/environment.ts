import { isObject } from '@hintgate/protocol';
import { pathText } from '@hintgate/text/lenient-parse';

const REFERENCE = /\$(\$?)\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g;

/**
 * Replaces `${NAME}` and `${NAME:-default}` in every string, after parsing, so that a value cannot
 * change the file's structure. `$${NAME}` stays as `${NAME}`.
 */
export function withEnvironment(value: unknown, path: PropertyKey[] = []): unknown {
  if (Array.isArray(value)) return value.map((entry, at) => withEnvironment(entry, [...path, at]));
  // Callers read prompts, so no secret goes into one.
  if (path[0] === 'skills') return value;
  if (isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, field]) => [key, withEnvironment(field, [...path, key])]),
    );
  }
  if (typeof value !== 'string') return value;
  const text = value.replace(
    REFERENCE,
    (whole, escape: string, name: string, fallback?: string) => {
      if (escape) return whole.slice(1);
      const found = process.env[name] || (fallback ?? process.env[name]);
      if (found !== undefined) return found;
      throw new Error(
        `"${pathText(path)}" needs the environment variable ${name}. Set it, or write \${${name}:-default}.`,
      );
    },
  );
  // An empty variable switches a top-level setting such as `store` off.
  return text === '' && path.length === 1 ? undefined : text;
}
