import type { KnowledgeEntry } from '@hintgate/protocol';

/** One key of an entry, and how it is shown and typed. */
export interface EntryField {
  key: string;
  label: string;
  /** A `list` has commas between its items, and `pairs` a line for each "value: meaning". */
  form: 'line' | 'prose' | 'sql' | 'list' | 'pairs';
  example?: string;
  isRequired?: true;
}

const description: EntryField = { key: 'description', label: 'Description', form: 'prose' };
const synonyms: EntryField = {
  key: 'synonyms',
  label: 'Synonyms',
  form: 'list',
  example: 'With commas between',
};

export const FIELDS: Record<KnowledgeEntry['kind'], EntryField[]> = {
  term: [
    { key: 'term', label: 'Term', form: 'line', isRequired: true },
    { key: 'meaning', label: 'Meaning', form: 'prose' },
    synonyms,
    {
      key: 'tables',
      label: 'Tables',
      form: 'list',
      example: 'Those that a question about it needs',
    },
    { key: 'sql', label: 'SQL', form: 'sql', example: 'An expression, a condition or a query' },
  ],
  rule: [
    {
      key: 'rule',
      label: 'Rule',
      form: 'prose',
      example: 'Amounts are in cents',
      isRequired: true,
    },
  ],
  join: [
    {
      key: 'join',
      label: 'Join',
      form: 'line',
      example: 'orders.buyer = users.id',
      isRequired: true,
    },
  ],
  query: [
    { key: 'question', label: 'Question', form: 'line', isRequired: true },
    { key: 'sql', label: 'SQL', form: 'sql', isRequired: true },
  ],
  table: [
    description,
    synonyms,
    {
      key: 'deprecated',
      label: 'Deprecated',
      form: 'line',
      example: 'If it is, what to use instead',
    },
  ],
  column: [
    description,
    synonyms,
    { key: 'values', label: 'Values', form: 'pairs', example: '0: unpaid\n1: paid' },
  ],
};

export function textOf(entry: KnowledgeEntry, { key, form }: EntryField): string {
  const value = (entry as Record<string, unknown>)[key];
  if (!value) return '';
  if (form === 'list') return (value as string[]).join(', ');
  if (form !== 'pairs') return value === true ? 'yes' : (value as string);
  return Object.entries(value as Record<string, string>)
    .map(([stored, meaning]) => `${stored}: ${meaning}`)
    .join('\n');
}

/** Undefined for a field that is left empty. */
export function valueOf(typed: string, { form, label, isRequired }: EntryField): unknown {
  const text = typed.trim();
  if (!text && isRequired) throw new Error(`${label} cannot be empty.`);
  if (!text) return undefined;
  const parts = (between: RegExp): string[] =>
    text
      .split(between)
      .map((part) => part.trim())
      .filter(Boolean);
  if (form === 'list') return parts(/[,，、]/);
  if (form !== 'pairs') return text;
  return Object.fromEntries(
    parts(/\n/).map((line) => {
      // A stored value may hold a colon, as a time does, so one with a space after it counts first.
      const [, stored, meaning] =
        /^(.*?)\s*:\s+(.*)$/.exec(line) ?? /^(.*?)\s*[:：=]\s*(.*)$/.exec(line) ?? [];
      if (stored === undefined)
        throw new Error(`Write "${line}" as a value, a colon and its meaning.`);
      return [stored, meaning];
    }),
  );
}
