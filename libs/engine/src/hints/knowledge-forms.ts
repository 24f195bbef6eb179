import type { Dialect, Item, JsonObject, KnowledgeEntry, Table } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { LazyForm } from '../pack/measures';
import type { Recalled } from '../knowledge/recall';
import { memoize } from '../memoize';
import { sqlName, sqlOnOneLine } from './sql-names';

/** What is left of a long meaning or rule where the budget is tight. SQL is never cut. */
const BRIEF_CHARS = 300;
const QUESTION_CHARS = 300;

type EntryFacts = Pick<Recalled, 'tables' | 'isVerified' | 'source'> & { dialect: Dialect };

const sentence = (text: string): string => (/[.!?。…]$/.test(text) ? text : `${text}.`);

function textOf(
  entry: KnowledgeEntry,
  { tables, isVerified, dialect }: EntryFacts,
  chars: number,
): string {
  const prose = (text: string): string => clip(oneLine(text), chars);
  const label = (kind: string): string =>
    isVerified ? kind : `Unverified ${kind.replace('Verified ', '').toLowerCase()}`;
  if (entry.kind === 'query') {
    const question = clip(oneLine(entry.question), QUESTION_CHARS);
    return `${label('Verified query')} for "${question}": ${sqlOnOneLine(entry.sql, dialect)}`;
  }
  if (entry.kind === 'rule') return `${label('Rule')}: ${prose(entry.rule)}`;
  if (entry.kind === 'join') return `${label('Join')}: ${prose(entry.join)}`;
  if (entry.kind !== 'term')
    return `${label('Note')}: ${prose(deprecationText(entry.table, entry.kind === 'table' && entry.deprecated))}`;
  const { term, synonyms = [], meaning, sql } = entry;
  const others = synonyms.filter(
    (one) => one.toLowerCase() !== term.toLowerCase().replaceAll('_', ' '),
  );
  const also = others.length > 0 ? ` (${prose(others.join(', '))})` : '';
  const parts = [
    meaning && sentence(prose(meaning)),
    tables.length > 0 && `Tables: ${oneLine(tables.join(', '))}.`,
    sql && `SQL: ${sqlOnOneLine(sql, dialect)}`,
  ];
  const definition = parts.filter(Boolean).join(' ');
  return `${label('Term')} "${oneLine(term)}"${also}${definition && `: ${definition}`}`;
}

const deprecationText = (table: string, note: unknown): string =>
  `${table} is deprecated.${typeof note === 'string' && note ? ` ${sentence(note)}` : ''}`;

export const entryItem = memoize((entry: KnowledgeEntry, facts: EntryFacts): Item => {
  const { tables, isVerified: verified, source } = facts;
  const { origin: _origin, isConfigured: _isConfigured, ...shown } = entry;
  const json = (): JsonObject => ({ ...shown, tables, verified, context_source: source });
  const forms = [Infinity, BRIEF_CHARS].map(
    (chars) => new LazyForm(() => textOf(entry, facts, chars), json),
  );
  return { source, forms };
});

export function deprecationItem(table: Table, source: string): Item {
  const { note, replacements } = table.deprecated!;
  const form = new LazyForm(
    () => `Note: ${oneLine(deprecationText(sqlName(table), note))}`,
    () => ({
      kind: 'table',
      table: table.name,
      deprecated: note || true,
      tables: [table.name, ...replacements],
      verified: true,
      context_source: source,
    }),
  );
  return { source, forms: [form] };
}
