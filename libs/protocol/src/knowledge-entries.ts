import type { EntryOf, KnowledgeEntry, KnowledgeFile } from './knowledge';

/** What an entry is about: a table, a column, a term, a question, or the text of a join or rule. */
export function subjectOf(entry: KnowledgeEntry): string {
  switch (entry.kind) {
    case 'table':
      return entry.table;
    case 'column':
      return `${entry.table}.${entry.column}`;
    case 'join':
      return entry.join;
    case 'rule':
      return entry.rule;
    case 'term':
      return entry.term;
    case 'query':
      return entry.question;
  }
}

/** Entries with the same key are about the same thing. */
export const keyOfEntry = (entry: KnowledgeEntry): string =>
  `${entry.kind} ${subjectOf(entry).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ')}`;

/** What is said of a table or a column adds up, key by key. Any other entry replaces the earlier one. */
export function mergedEntry(
  earlier: KnowledgeEntry | undefined,
  later: KnowledgeEntry,
): KnowledgeEntry {
  const addsUp = later.kind === 'table' || later.kind === 'column';
  return addsUp ? { ...earlier, ...later } : later;
}

/** What is said of a table or a column, with the synonyms and values that it had before as well. */
export function withEarlierLists(
  earlier: KnowledgeEntry | undefined,
  later: KnowledgeEntry,
): KnowledgeEntry {
  if (later.kind !== 'table' && later.kind !== 'column') return later;
  const known: Partial<Pick<EntryOf<'column'>, 'synonyms' | 'values'>> =
    earlier?.kind === later.kind ? earlier : {};
  const entry = { ...later };
  if (entry.synonyms) entry.synonyms = [...new Set([...(known.synonyms ?? []), ...entry.synonyms])];
  if (entry.kind === 'column' && entry.values) entry.values = { ...known.values, ...entry.values };
  return entry;
}

type TableKnowledge = NonNullable<KnowledgeFile['tables']>[string];

/** The file that holds these entries: the reverse of `entriesOf`. */
export function fileOf(entries: readonly KnowledgeEntry[]): KnowledgeFile {
  const tables = new Map<string, TableKnowledge>();
  const lists: Omit<KnowledgeFile, 'tables'> = {};
  for (const { origin: _origin, ...entry } of entries) {
    if (entry.kind === 'table') {
      const { kind: _kind, table, ...known } = entry;
      tables.set(table, { ...known, ...tables.get(table) });
    } else if (entry.kind === 'column') {
      const { kind: _kind, table, column, ...known } = entry;
      const own = tables.get(table);
      tables.set(table, { ...own, columns: { ...own?.columns, [column]: known } });
    } else if (entry.kind === 'join') (lists.joins ??= []).push(entry.join);
    else if (entry.kind === 'rule') (lists.rules ??= []).push(entry.rule);
    else if (entry.kind === 'term') {
      const { kind: _kind, ...term } = entry;
      (lists.terms ??= []).push(term);
    } else (lists.queries ??= []).push({ question: entry.question, sql: entry.sql });
  }
  const { joins, rules, terms, queries } = lists;
  return {
    tables: tables.size > 0 ? Object.fromEntries(tables) : undefined,
    joins,
    rules,
    terms,
    queries,
  };
}
