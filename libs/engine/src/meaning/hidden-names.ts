import type { Catalogue, HiddenNames, SourceInfo } from '@hintgate/protocol';

/** The last part of a `hide` pattern that says more than `*`. */
const nameIn = (pattern: string): string[] =>
  pattern
    .toLowerCase()
    .replace(/["`[\]]/g, '')
    .split('.')
    .map((part) => part.trim())
    .filter((part) => /[^*]/.test(part))
    .slice(-1);

/** Before the catalogue has been read, the patterns of `hide` are all that is known. */
export function hiddenNamesOf({ hide = [] }: SourceInfo, catalogue?: Catalogue): HiddenNames {
  const {
    hidden = [],
    columnsOfHidden = [],
    tables = [],
  } = hide.length > 0 ? (catalogue ?? {}) : {};
  const shown = tables.flatMap(({ name, columns }) => [
    name.slice(name.lastIndexOf('.') + 1),
    ...columns.map((column) => column.name),
  ]);
  const found = [...hidden.map((names) => names.at(-1)!), ...columnsOfHidden];
  return {
    hidden: [...new Set([...hide.flatMap(nameIn), ...found])],
    shown: new Set(shown.map((name) => name.toLowerCase().replaceAll(' ', '_'))),
  };
}
