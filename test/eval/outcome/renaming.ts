import { SQLITE } from '@hintgate/sql/dialects';
import { type SqlToken, sqlTokens, unquote } from '@hintgate/sql/tokens';

/** How one application is disguised. A place is `table.column`, by the original names. */
export interface Renaming {
  /** In lower case. Each word of every table's, column's and index's name is looked up. */
  words: Record<string, string>;
  /** Whole names, which come before words. */
  names?: Record<string, string>;
  /** A code becomes `code * times + plus`, which keeps `<` and `>` true. */
  codes?: {
    places: string[];
    times: number;
    plus: number;
    /** Rows of a table of many lists that explain these codes. `where` is SQL on the original. */
    lookups?: { place: string; where: string }[];
  }[];
  /** Places whose values are the names of tables or columns, and are renamed as those are. */
  naming?: string[];
}

export type Code = NonNullable<Renaming['codes']>[number];

export const recode = ({ times, plus }: Code, code: number) => code * times + plus;

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;
const COMPARISON = new Set(['=', '<', '>', '!', '<>', '!=', '<=', '>=', 'not', 'in', '(']);

function inCaseOf(word: string, other: string) {
  if (word === word.toLowerCase()) return other;
  return word === word.toUpperCase()
    ? other.toUpperCase()
    : other[0]!.toUpperCase() + other.slice(1);
}

export class Renamer {
  private readonly words: Map<string, string>;
  private readonly names: Map<string, string>;
  private readonly known: Set<string>;

  constructor(
    readonly renaming: Renaming,
    private readonly columnsOf: Map<string, string[]>,
    indexes: string[],
  ) {
    this.words = new Map(Object.entries(renaming.words));
    this.names = new Map(Object.entries(renaming.names ?? {}));
    this.known = new Set([...columnsOf.keys(), ...[...columnsOf.values()].flat(), ...indexes]);
  }

  name(name: string) {
    const renamed = (word: string) => {
      const other = this.words.get(word.toLowerCase());
      return other ? inCaseOf(word, other) : word;
    };
    return this.names.get(name) ?? name.replace(WORD, renamed);
  }

  codeAt(place: string) {
    return this.renaming.codes?.find(({ places }) => places.includes(place));
  }

  isNaming(place: string) {
    return this.renaming.naming?.includes(place) ?? false;
  }

  /** A CREATE statement that has each column on a line of its own, with its default and comment. */
  definition(table: string, sql: string) {
    const lines = sql.split('\n').map((line) => {
      const code = this.codeAt(`${table}.${/^\s*"?(\w+)/.exec(line)?.[1]}`);
      const recoded = (text: string) =>
        text.replace(/-?\d+/g, (old) => `${recode(code!, Number(old))}`);
      return code ? line.replace(/DEFAULT '?-?\d+|-- .*/g, recoded) : line;
    });
    return this.rewrite(lines.join('\n'), () => new Map());
  }

  query(sql: string) {
    return this.rewrite(sql, (tokens) => this.literalsIn(tokens));
  }

  private rewrite(sql: string, changesIn: (tokens: SqlToken[]) => Map<SqlToken, string>) {
    const tokens = sqlTokens(sql, SQLITE);
    const changes = changesIn(tokens);
    const ifKnown = (name: string) => (this.known.has(name) ? this.name(name) : name);
    const textOf = (token: SqlToken) => {
      if (token.kind === 'word') return ifKnown(token.text);
      if (token.kind === 'name') return `"${ifKnown(unquote(token))}"`;
      return token.kind === 'comment' ? token.text.replace(/\w+_\w+/g, ifKnown) : token.text;
    };
    return tokens
      .map((token, at) => {
        const gap = sql.slice(token.start + token.text.length, tokens[at + 1]?.start);
        return (changes.get(token) ?? textOf(token)) + gap;
      })
      .join('');
  }

  /** The new text of each literal that is compared with a recoded or a naming column. */
  private literalsIn(tokens: SqlToken[]) {
    const changes = new Map<SqlToken, string>();
    for (const at of tokens.keys()) {
      const place = this.placeAt(tokens, at);
      const code = place && this.codeAt(place);
      if (!place || !(code || this.isNaming(place))) continue;
      for (const literal of comparedWith(tokens, at)) {
        const token = tokens[literal]!;
        if (code && token.kind === 'number') {
          const minus = tokens[literal - 1]!.text === '-';
          if (minus) changes.set(tokens[literal - 1]!, '');
          changes.set(token, `${recode(code, Number(token.text) * (minus ? -1 : 1))}`);
        } else if (!code) changes.set(token, `'${this.name(unquote(token))}'`);
      }
    }
    return changes;
  }

  /** The column that a token names, in the nearest table that has it under that alias. */
  private placeAt(tokens: SqlToken[], at: number) {
    const column = unquote(tokens[at]!);
    const alias = tokens[at - 1]?.text === '.' ? tokens[at - 2]!.text : undefined;
    const [nearest] = [...tokens.keys()]
      .filter((place) => this.columnsOf.get(unquote(tokens[place]!))?.includes(column))
      .filter(
        (place) => !alias || tokens.slice(place, place + 3).some(({ text }) => text === alias),
      )
      .sort((a, b) => Math.abs(a - at) - Math.abs(b - at));
    return nearest === undefined ? undefined : `${unquote(tokens[nearest]!)}.${column}`;
  }
}

/** Where the literals of `x = 1`, `x IN (1, 2)` and `CASE x WHEN 1 … WHEN 2 …` stand. */
function comparedWith(tokens: SqlToken[], at: number): number[] {
  const text = (place: number) => tokens[place]?.text.toLowerCase() ?? 'end';
  const isLiteral = (place: number) => ['number', 'string'].includes(tokens[place]?.kind ?? '');
  const found: number[] = [];
  let next = at + 1;
  if (text(next) === 'when') {
    for (; text(next) !== 'end'; next++)
      if (text(next - 1) === 'when' && isLiteral(next)) found.push(next);
    return found;
  }
  while (COMPARISON.has(text(next))) next++;
  if (next === at + 1) return [];
  const isList = text(next - 1) === '(';
  for (; isLiteral(next) || text(next) === '-' || (isList && text(next) === ','); next++)
    if (isLiteral(next)) found.push(next);
  return found;
}
