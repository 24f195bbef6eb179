import type { Table } from '@hintgate/protocol';
import type { RankedSource } from '../selection';
import type { TableIndex } from '../table-index';
import type { Citation } from './knowledge-evidence';

const NAME = /[\p{L}_][\p{L}\p{N}_$]*(?:\.[\p{L}_][\p{L}\p{N}_$]*){0,3}/gu;
const SET_OFF_BEFORE = /(?:[`[]|\b(?:FROM|JOIN|[Tt]ables?:?|[Vv]iew) +["*]*)$/;
const SET_OFF_AFTER = /^["*]* +(?:table|view)\b/i;
const MOST_CHARS = 4000;
/** A passage that names more tables than this is a list of them, and says less of each. */
const FEW_TABLES = 3;
/** How surely a name means the table: set off as code, or as a word that may be only a word. */
const STRENGTH = { asCode: 0.85, asWord: 0.35 };

/** The tables that a text names. True for one that it sets off as code, or calls a table. */
export function tablesNamedIn(text: string, index: TableIndex): Map<Table, boolean> {
  const named = new Map<Table, boolean>();
  // Chinese puts no space between a name and the words around it.
  const spaced = text
    .slice(0, MOST_CHARS)
    .replace(/(?<=\w)(?=\p{sc=Han})|(?<=\p{sc=Han})(?=\w)/gu, ' ');
  for (const { 0: name, index: at } of spaced.matchAll(NAME)) {
    const owner = name.includes('.') ? name.slice(0, name.lastIndexOf('.')) : undefined;
    const table = (owner === undefined ? undefined : index.find(owner)) ?? index.find(name);
    if (!table) continue;
    const isCode =
      /[_.]|\p{Ll}\p{Lu}/u.test(name) ||
      SET_OFF_BEFORE.test(spaced.slice(Math.max(0, at - 12), at)) ||
      SET_OFF_AFTER.test(spaced.slice(at + name.length, at + name.length + 12));
    named.set(table, isCode || (named.get(table) ?? false));
  }
  return named;
}

/** The tables that a question's best search hits name. The passages come best first. */
export function passageCitations(passages: string[], sources: RankedSource[]): Citation[] {
  return passages.flatMap((passage, place) =>
    sources.flatMap((source) => {
      const named = [...tablesNamedIn(passage, source.index)];
      return [true, false].flatMap((asCode): Citation[] => {
        const tables = named.flatMap(([{ name }, isCode]) => (isCode === asCode ? name : []));
        if (tables.length === 0) return [];
        const share = Math.min(1, FEW_TABLES / tables.length) / (1 + place / 2);
        const strength = share * STRENGTH[asCode ? 'asCode' : 'asWord'];
        return [{ source, tables, columns: [], strength, reason: 'named by a search hit' }];
      });
    }),
  );
}
