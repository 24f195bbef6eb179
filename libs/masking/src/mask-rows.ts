import type { Json, Origin, Rows } from '@hintgate/protocol';
import { maskOfKind } from './mask';
import { maskDigitRuns } from './mask-forms';
import { isSecret, isSensitive, kindOfName, type NameKind } from './mask-names';
import { isSettingValue } from './origins/expression';

/** In a table of settings or attributes, what a value is stands in another column of its row. */
const VALUE_COLUMN = /(?:value|(?<![a-z])val|^v|^data|^content|值)$/i;
const LABEL_COLUMN =
  /(?:key|name|code|setting|option|param|parameter|property|attribute|field|type|kind|^k|^id|[键鍵名称稱项項型])$/i;

/** A shorter secret may equal another cell by chance. */
const COPY_CHARS = 8;
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** How the cells of one column are masked. A cell needs both. */
export interface CellMask {
  /** The column's name, or that of an origin, says that its values are sensitive. */
  isSensitive: boolean;
  /** By the column's name, by the names of its origins, and by the value's form. */
  byColumn: (value: Json) => Json;
  /** By the name that its row gives it, as in a table of settings. `row` is as stored. */
  byLabel: (value: Json, row: Json[]) => Json;
}

const asItIs = (value: Json): Json => value;

/** Whether a text looks drawn at random, as a token is: digits and letter cases take turns in it. */
function looksRandom(text: string): boolean {
  if (!/^[\w+/=.~-]{12,}$/.test(text) || UUID.test(text) || /^\d{4}-\d\d-/.test(text)) return false;
  const runs = text.replace(/[\W_]/g, '').match(/[a-z]+|[A-Z]+|\d+/g)?.length ?? 0;
  return runs >= Math.max(/\d/.test(text) ? 3 : 7, text.length / 6);
}

/**
 * Whether a column holds copies of secrets under a name that does not say so, such as the token
 * that a token replaced. The original may be in none of the rows at hand.
 */
function holdsCopies(cells: () => Json[], origins: Origin[], secrets: Set<Json>): boolean {
  if (secrets.size > 0 && cells().some((cell) => secrets.has(cell))) return true;
  if (!origins.some(({ name, isBesideToken }) => isBesideToken && kindOfName(name) === 'other')) {
    return false;
  }
  const texts = cells().filter((cell): cell is string => typeof cell === 'string' && cell !== '');
  return texts.length > 0 && texts.filter(looksRandom).length >= texts.length / 2;
}

/**
 * A secret has no form to find it by, so it masks the whole of what it is mixed into. Of other
 * mixtures the words stay, since an address or a number can be told from them.
 */
function maskFor(origins: Origin[]): (value: Json) => Json {
  const kinds = new Set<NameKind>();
  let hasNumbers = false;
  for (const { name, isMixed } of origins) {
    const kind = kindOfName(name);
    if (!isMixed || isSecret(kind)) kinds.add(kind);
    else hasNumbers ||= kind === 'number' || kind === 'phone';
  }
  return (value) => {
    const masked = [...kinds].reduce((rest, kind) => maskOfKind(kind, rest), value);
    return hasNumbers ? maskDigitRuns(masked) : masked;
  };
}

/** `traced` has the origins of each column. `labels` count as if they stood in every row. */
export function cellMasks(
  { columns, rows }: Rows,
  traced: Origin[][],
  labels: string[] = [],
): CellMask[] {
  const origins = columns.map(({ name }, at) => {
    const behind = traced[at] ?? [];
    const masked = behind.filter(({ isUnmasked }) => !isUnmasked);
    return behind.length > 0 && masked.length === 0 ? [] : [{ name }, ...masked];
  });
  const isNamed = (at: number, pattern: RegExp): boolean =>
    [columns[at]!, ...(traced[at] ?? [])].some(({ name }) => pattern.test(name));
  const labelColumns = [...columns.keys()].filter((at) => isNamed(at, LABEL_COLUMN));
  const cellsOf = (at: number): Json[] => rows.map((row) => row[at] ?? null);
  const secrets = new Set(
    origins
      .flatMap((own, at) =>
        own.some((it) => isSecret(kindOfName(it.name)) && !it.isMixed) ? cellsOf(at) : [],
      )
      .filter((cell) => typeof cell === 'string' && cell.length >= COPY_CHARS),
  );

  return origins.map((own, at): CellMask => {
    if (own.length === 0) return { isSensitive: false, byColumn: asItIs, byLabel: asItIs };
    const isCopy =
      holdsCopies(() => cellsOf(at), own, secrets) &&
      !own.some((it) => isSecret(kindOfName(it.name)));
    const ofColumn = {
      isSensitive:
        isCopy || own.some(({ name, isMixed }) => !isMixed && isSensitive(kindOfName(name))),
      byColumn: maskFor(isCopy ? [...own, { name: 'token' }] : own),
    };
    if (!isNamed(at, VALUE_COLUMN)) return { ...ofColumn, byLabel: asItIs };
    // Where the text is no setting's value by its own name, "Password reset" is a page's title.
    const takesPhrases = VALUE_COLUMN.test(columns[at]!.name);
    // In a whole row of a table of settings, the label is one of the cell's own words.
    const holdsLabel = labelColumns.includes(at) && own.some(({ name }) => isSettingValue(name));
    const byLabel: CellMask['byLabel'] = (value, row) => {
      const given = [
        ...labelColumns.flatMap((label) => (label === at ? [] : row[label])),
        ...labels,
      ]
        .filter((label) => typeof label === 'string')
        .filter((label) => takesPhrases || !label.includes(' '));
      const words = (holdsLabel && JSON.stringify(row[at])?.match(/[\p{L}\d_.-]+/gu)) || [];
      const kinds = [
        ...given.map(kindOfName).filter(isSensitive),
        ...words.map(kindOfName).filter(isSecret),
      ];
      return [...new Set(kinds)].reduce((rest, kind) => maskOfKind(kind, rest), value);
    };
    return { ...ofColumn, byLabel };
  });
}
