import type { JsonObject, Rows, SourceInfo, Table } from '@hintgate/protocol';
import { originsIn } from '@hintgate/masking/mask-origins';
import { namePatterns } from '@hintgate/masking/mask-patterns';
import { isName, sqlTokens, unquote } from '@hintgate/sql/tokens';
import { dialectOf } from '@hintgate/sql/dialects';
import { maskedAs, masksOf } from '../database/masks';
import { visibilityOf } from '../database/visibility';

const MASKS_ALL = visibilityOf({ hide: [], unmask: [], include: [], exclude: [] }, '');

/** `smtp_password` names a setting, whereas "Password reset" is the title of a page. */
const isIdentifier = (label: string): boolean => !label.includes(' ');

const WHOLE_ROW = /^"\(.*\)"$/;

/** The names in each FROM clause, aliases included. */
function relationsIn(names: string[]): string[] {
  let inFrom = false;
  return names.flatMap((name) => {
    if (/^(?:from|join|select|where|on|group|order)$/i.test(name))
      inFrom = /^(?:from|join)$/i.test(name);
    return inFrom ? name.toLowerCase() : [];
  });
}

/** Masks a statement's rows as samples are masked, and also by the column behind an alias. */
export function maskerFor(sql: string, source: SourceInfo): (result: Rows) => JsonObject[] {
  const dialect = dialectOf(source);
  const tokens = [...sqlTokens(sql, dialect)].filter(({ kind }) => kind !== 'comment');
  const names = tokens.map((token) => (isName(token) ? unquote(token) : ''));
  const tables = names.flatMap((name, at) =>
    tokens[at + 1]?.text === '.' ? [name, `${name}.${names[at + 2]}`] : name || [],
  );
  const unmasked = namePatterns(source.unmask ?? []);
  const originsOf = originsIn(sql, dialect);
  const relations = dialect.selectsWholeRows ? relationsIn(names) : [];

  return ({ columns, rows }) => {
    const origins = columns.map(({ name }) => originsOf(name));
    const stored = columns.map(({ name, type }, at) => ({ name: origins[at]?.[0] ?? name, type }));
    const table = { name: '', kind: 'table', columns: stored } as Table;
    const cells = masksOf(table, stored, MASKS_ALL, dialect).map((mask, at) => {
      const { name } = columns[at]!;
      const behind = origins[at]!;
      const isOpen = (behind.length > 0 ? behind : [name]).every((column) =>
        unmasked.namesColumn(tables, column),
      );
      // PostgreSQL gives a table's name as its whole row in one text, whose fields have no names.
      const isWholeRow = [name, ...behind].some((each) => relations.includes(each.toLowerCase()));
      const own = [name, ...behind];
      return (row: Rows['rows'][number]) => {
        const masks = isOpen ? [] : [...own, ...mask.labelsIn(row).filter(isIdentifier)];
        if (isWholeRow && !isOpen && WHOLE_ROW.test(JSON.stringify(row[at])))
          masks.push('password');
        return [name, maskedAs(masks, row[at] ?? null)] as const;
      };
    });
    return rows.map((row) => Object.fromEntries(cells.map((cell) => cell(row))));
  };
}
