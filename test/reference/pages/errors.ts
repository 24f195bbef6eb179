import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ERROR_CODES, type ErrorKind } from '@hintgate/protocol';
import { code, page, table } from '../markdown';

const MEANINGS: Record<ErrorKind, string> = {
  parse: 'The body is not JSON',
  request: 'It is not a request, or passes a limit',
  method: 'There is no such method',
  params: 'A param, the SQL or a setting is wrong',
  internal: 'A fault in Hintgate. The log has its cause',
  failed: 'A source answered with a fault of its own',
  unauthenticated: 'The key is missing or wrong',
  forbidden: 'The caller may not do this',
  not_found: 'What it names does not exist',
  conflict: 'It clashes with what is stored',
  busy: 'Too much load. Try again after `data.retry_after_ms`',
  timeout: 'The time ran out',
  unavailable: 'A source, the queue or the store cannot be reached',
  cancelled: 'The caller hung up',
};

/** Functions that make an error of one kind from its reason, and are not named after that kind. */
const MAKERS: Partial<Record<ErrorKind, string>> = { params: 'invalidParams', request: 'invalid' };

/** The text of each TypeScript file below a folder, without tests. */
export const sourceTexts = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.test)\.ts$/.test(path))
    .map((path) => readFileSync(join(folder, path), 'utf8'));

function reasonsOf(kind: ErrorKind, source: string) {
  const made = new RegExp(
    `(?:Error\\(\\s*'${kind}',|(?<![.\\w])${MAKERS[kind] ?? kind}\\()\\s*'([a-z_]+)',`,
    'g',
  );
  return [...new Set([...source.matchAll(made)].map(([, reason]) => reason!))].toSorted();
}

export function errorsPage() {
  const source = ['libs', 'apps/gateway'].flatMap(sourceTexts).join('\n');
  const rows = (Object.keys(ERROR_CODES) as ErrorKind[]).map((kind) => [
    String(ERROR_CODES[kind]),
    code(kind),
    MEANINGS[kind],
    reasonsOf(kind, source).map(code).join(', '),
  ]);
  return page('Errors', [
    "An error's `code` gives its kind, and `data.reason` its cause. Both are stable, and a later version may add reasons. [The API](../api.md#errors) shows an error's form and its HTTP status.",
    table(['code', 'kind', 'meaning', 'reasons include'], rows),
  ]);
}
