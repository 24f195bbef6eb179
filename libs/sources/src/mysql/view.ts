import { MYSQL } from '@hintgate/sql/dialects';
import { readStatement } from '@hintgate/sql/read-statement';
import { tablePaths } from '@hintgate/sql/statement';
import { unquote } from '@hintgate/sql/tokens';

export interface ViewParts {
  tables: [schema: string, name: string][];
  /** Every name in it, so every column that it may read. */
  names: string[];
  callsStoredFunction: boolean;
}

/**
 * Reads a definition as the server stores it: `*` is spelled out, every table has its schema, and
 * every name is quoted but those of built-in functions.
 */
export function viewParts(definition: string): ViewParts {
  const statement = readStatement(definition, MYSQL);
  const { tokens } = statement;
  const names = tokens.filter(({ kind }) => kind === 'name').map(unquote);
  return {
    tables: tablePaths(statement).filter((path): path is [string, string] => path.length === 2),
    names: [...new Set(names)],
    callsStoredFunction: tokens.some(
      ({ kind }, at) => kind === 'name' && tokens[at + 1]?.text === '(',
    ),
  };
}
