import * as z from 'zod';
import { listOf } from './method';
import type { HistoryKey } from './ports';

/** Limits on one entry, whether it comes from a file or is stored. */
export const KNOWLEDGE_LIMITS = { nameChars: 256, textChars: 8000, sqlChars: 50_000 } as const;

/** YAML reads a bare 2024 or true as a number or a boolean, which here is text all the same. */
const words = (most: number): z.ZodType<string> =>
  z.preprocess(
    (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : value),
    z.string().trim().min(1).max(most),
  );
const name = words(KNOWLEDGE_LIMITS.nameChars);
const text = words(KNOWLEDGE_LIMITS.textChars);
const sql = words(KNOWLEDGE_LIMITS.sqlChars);
/** A list of one may be written without its brackets. */
const names = z.union([listOf(name, 100), name.transform((one) => [one])]).optional();
const synonyms = names.describe('Other words that are used for it.');

const columnKnowledge = z.strictObject({
  description: text.optional().describe('What the column holds.'),
  synonyms,
  values: z
    .record(z.string(), z.union([z.literal(''), text]))
    .optional()
    .describe('What each stored value means: { 0: unpaid, 1: paid }.'),
});

const tableKnowledge = z.strictObject({
  description: text.optional().describe('What one row is.'),
  synonyms,
  deprecated: z
    .union([z.boolean(), text])
    .optional()
    .describe('Says that it should not be used, and what replaces it: "Use orders".'),
  columns: z
    .record(z.string().min(1), columnKnowledge)
    .optional()
    .describe('What is known of each column, by name.'),
});

const termKnowledge = z.strictObject({
  term: name.describe('The word or phrase. Questions match it in any inflection and word order.'),
  synonyms,
  meaning: text.optional().describe('Its definition in words.'),
  tables: names.describe('The tables that a question about it needs.'),
  sql: sql.optional().describe('An expression, a condition or a whole query.'),
});

const queryKnowledge = z.strictObject({
  question: text.describe('What it answers, as someone would ask.'),
  sql: sql.describe('A whole query.'),
});

/** Hintgate's own knowledge file. The JSON Schema that editors use is generated from it. */
export const knowledgeFile = z.strictObject({
  tables: z
    .record(z.string().min(1), tableKnowledge)
    .optional()
    .describe('What is known of each table, by name.'),
  joins: z
    .array(text)
    .optional()
    .describe(
      'Each as "orders.buyer = users.id". AND joins the parts of a composite key. The parent is the side that is unique, or else the second.',
    ),
  rules: z.array(text).optional().describe('What every query should respect.'),
  terms: z.array(termKnowledge).optional().describe('What the words mean here.'),
  queries: z.array(queryKnowledge).optional().describe('Queries that are known to be right.'),
});

export type KnowledgeFile = z.output<typeof knowledgeFile>;

/** One thing that a team knows. It is served, withheld, reviewed or deleted whole. */
export type KnowledgeEntry = {
  /** Where it is written, for the log and `doctor`: a file and its line, or a stored entry's id. */
  origin?: string;
  /** A file that the config names has it, so its SQL is checked even where callers' SQL is refused. */
  isConfigured?: true;
} & (
  | ({ kind: 'table'; table: string } & Omit<z.output<typeof tableKnowledge>, 'columns'>)
  | ({ kind: 'column'; table: string; column: string } & z.output<typeof columnKnowledge>)
  | { kind: 'join'; join: string }
  | { kind: 'rule'; rule: string }
  | ({ kind: 'term' } & z.output<typeof termKnowledge>)
  | ({ kind: 'query' } & z.output<typeof queryKnowledge>)
);

export type EntryOf<Kind extends KnowledgeEntry['kind']> = Extract<KnowledgeEntry, { kind: Kind }>;

/** A file's entries. `originAt` is given the keys that lead to each. */
export function entriesOf(
  { tables = {}, joins = [], rules = [], terms = [], queries = [] }: KnowledgeFile,
  originAt?: (path: (string | number)[]) => string,
): KnowledgeEntry[] {
  const entries: KnowledgeEntry[] = [];
  const add = (entry: KnowledgeEntry, ...path: (string | number)[]): void => {
    entries.push(originAt ? { ...entry, origin: originAt(path) } : entry);
  };
  for (const [table, { columns = {}, ...own }] of Object.entries(tables)) {
    if (Object.keys(own).length > 0) add({ kind: 'table', table, ...own }, 'tables', table);
    for (const [column, known] of Object.entries(columns))
      add({ kind: 'column', table, column, ...known }, 'tables', table, 'columns', column);
  }
  joins.forEach((join, at) => add({ kind: 'join', join }, 'joins', at));
  rules.forEach((rule, at) => add({ kind: 'rule', rule }, 'rules', at));
  terms.forEach((term, at) => add({ kind: 'term', ...term }, 'terms', at));
  queries.forEach((query, at) => add({ kind: 'query', ...query }, 'queries', at));
  return entries;
}

/** Equal versions mean equal entries, on every gateway. They are indexed once for each version. */
export interface EntrySet {
  version: string;
  entries: readonly KnowledgeEntry[];
  /** One of its files cannot be read, and there is no earlier version of it to serve. */
  lacksFile?: boolean;
}

export const NO_ENTRIES: EntrySet = { version: '', entries: [] };

/** What the store holds for one scope on one database. */
export interface StoredKnowledge {
  /** The tenant's. It overrides the files. */
  accepted: EntrySet;
  /** The scope's own proposals, which are shown as unverified and override nothing. */
  proposed: EntrySet;
}

export interface KnowledgeStore {
  /** It is asked on every request, and must show each write that was acknowledged before then. */
  read(key: HistoryKey): StoredKnowledge | Promise<StoredKnowledge>;
}

/** The entries of one database's files. A broken file keeps those that it last had. */
export interface KnowledgeFiles {
  /** It never rejects, and shows each edit that was saved before the call. */
  read(): Promise<EntrySet>;
  /** What was wrong at the latest read. */
  readonly faults?: readonly string[];
}
