import { namePatterns } from '@hintgate/masking/mask-patterns';
import type { DatabaseSettings } from './settings';

/** What a source's settings say of each name. Tables are named as in the catalogue. */
export interface Visibility {
  hidesAnything: boolean;
  hidesTable(table: string): boolean;
  hidesColumn(table: string, column: string): boolean;
  /** Whether `include` and `exclude` let the table into context. */
  lists(table: string): boolean;
  masks: (table: string, column: string) => boolean;
}

/** A table's name without its schema. */
export function bareName(table: string): string {
  return table.slice(table.indexOf('.') + 1);
}

/** The ways in which a pattern may name a table: with its schema and without. */
export function spellingsOf(table: string, defaultSchema: string): string[] {
  return [table, table.includes('.') ? bareName(table) : `${defaultSchema}.${table}`];
}

/** `defaultSchema` is the one that the catalogue leaves out of names: `main`, `public`. */
export function visibilityOf(settings: DatabaseSettings, defaultSchema: string): Visibility {
  const hide = namePatterns(settings.hide);
  const unmask = namePatterns(settings.unmask);
  const include = namePatterns(settings.include.length > 0 ? settings.include : ['*']);
  const exclude = namePatterns(settings.exclude);
  const spellings = (table: string): string[] => spellingsOf(table, defaultSchema);
  return {
    hidesAnything: settings.hide.length > 0,
    hidesTable: (table) => hide.namesTable(spellings(table)),
    hidesColumn: (table, column) => hide.namesColumn(spellings(table), column),
    lists: (table) => include.namesTable(spellings(table)) && !exclude.namesTable(spellings(table)),
    masks: (table, column) =>
      !unmask.namesTable(spellings(table)) && !unmask.namesColumn(spellings(table), column),
  };
}
