// The rows of a view, or of a statement in the config, are masked by where their values come from. DuckDB has ways
// of its own to choose, move and rename columns, which the shared reader of statements cannot follow.
import { invalidParams } from '@hintgate/protocol/errors';
import { codeTokens } from '@hintgate/sql/tokens';
import { DUCKDB } from '../dialect';

const OWN_FORMS =
  /\b(?:columns|query|query_table) \(|\* (?:exclude|replace|rename|like|ilike|not|similar|glob) |\b(?:(?:un)?pivot(?:_\w+)?|summarize|by name) |# \d|(?:select|distinct|,|from|join) \S+ :(?!:| :)/;

/** Whether some query has no SELECT before its FROM. */
function startsWithFrom(words: string[]): boolean {
  const hasSelect = [false];
  return words.some((word, at) => {
    if (word === '(')
      hasSelect.push(/^(?:extract|substring|trim|overlay)$/.test(words[at - 1] ?? ''));
    else if (word === ')') hasSelect.pop();
    else if (/^(?:select|union|except|intersect)$/.test(word))
      hasSelect[hasSelect.length - 1] = word === 'select';
    return word === 'from' && words[at - 1] !== 'distinct' && !hasSelect.at(-1);
  });
}

export function isTraceable(sql: string): boolean {
  const words = codeTokens(sql, DUCKDB).map(({ kind, text }) =>
    kind === 'string' || kind === 'name' ? 'x' : text.toLowerCase(),
  );
  return !startsWithFrom(words) && !OWN_FORMS.test(words.join(' '));
}

export function refuseUntraceable(sql: string): void {
  if (isTraceable(sql)) return;
  throw invalidParams(
    'untraceable_statement',
    'A statement in the config must name its columns as SELECT a AS b FROM t does, so that they can be masked. FROM first, COLUMNS, EXCLUDE, REPLACE, RENAME, PIVOT, BY NAME and "b: a" are not followed.',
  );
}
