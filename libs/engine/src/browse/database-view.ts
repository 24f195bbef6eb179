import type {
  ColumnView,
  JoinView,
  KnowledgeEntry,
  Rows,
  SourceView,
  Table,
  TableProfile,
  TableSummary,
} from '@hintgate/protocol';
import type { Key } from '@hintgate/relevance/tables/catalogue/node';
import { mapPaced } from '@hintgate/text/pace';
import type { OpenDatabase } from '../database/database';

const WRITTEN_LISTED = 5000;

function summaryOf(table: Table, profile: TableProfile | undefined): TableSummary {
  const isCounted = profile?.complete && !table.row_security;
  return {
    name: table.name,
    kind: table.kind,
    description: table.comment,
    synonyms: table.synonyms,
    deprecated: table.deprecated?.note,
    rows: isCounted ? profile.rowsRead : profile?.rowEstimate,
    rows_estimated: profile && !isCounted,
    columns: table.columns.map(({ name }) => name),
  };
}

const joinOf = ({ child, columns, parent, references, inferred }: Key): JoinView => ({
  table: child.table.name,
  columns,
  parent: parent.table.name,
  references,
  inferred,
});

/** An origin is a path on the gateway's machine. */
function withoutOrigin(entry: KnowledgeEntry): KnowledgeEntry {
  const { origin: _origin, isConfigured: _isConfigured, ...shown } = entry;
  return shown;
}

/** The tables and joins that ranking goes by, with what the team says of them. */
export async function databaseView({
  ranking,
  values,
  knowledge,
}: OpenDatabase): Promise<Omit<SourceView, 'knowledge_faults' | 'unread_total'>> {
  const { tables, graph } = ranking.index;
  const { terms = [], rules = [], queries = [] } = knowledge.layers?.files ?? {};
  const written = [...terms, ...rules, ...queries];
  return {
    tables: await mapPaced(
      tables.filter(({ unreadable }) => !unreadable),
      (table) => summaryOf(table, values.index.profileOf(table.name)),
    ),
    joins: graph.nodes.flatMap(({ keys }) => keys.map(joinOf)),
    indexing: !ranking.isWhole,
    unread: tables
      .filter(({ unreadable }) => unreadable)
      .map(({ name, comment = '' }) => ({ name, why: comment, partly: false })),
    written: written.slice(0, WRITTEN_LISTED).map(({ entry }) => withoutOrigin(entry)),
    written_total: written.length,
  };
}

/** What files say of a table and its columns, by the names that the catalogue has for them. */
export function writtenOf({ name }: Table, { knowledge }: OpenDatabase): KnowledgeEntry[] {
  return (knowledge.layers?.files.annotations ?? []).flatMap(({ entry, tables, columns }) => {
    if (entry.kind === 'join' || tables[0] !== name) return [];
    const column = entry.kind === 'column' && { column: columns[0]![1] };
    return withoutOrigin({ ...entry, table: name, ...column });
  });
}

export function columnsOf({ columns, primary_key }: Table, sample: Rows | undefined): ColumnView[] {
  return columns.map(({ name, type, comment, synonyms, value_meanings }) => ({
    name,
    type,
    description: comment,
    synonyms,
    primary_key: primary_key.includes(name),
    values: value_meanings,
    masked: sample?.maskedColumns?.find(({ column }) => column === name)?.values,
  }));
}
