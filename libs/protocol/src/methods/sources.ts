import * as z from 'zod';
import { nameSchema, scopeIdSchema, type MethodSpec } from '../method';
import { databaseParam } from './knowledge';

const described = {
  name: z.string(),
  description: z.string().optional().describe("The team's description, then the database's own."),
  synonyms: z.array(z.string()).optional(),
};

const tableSummary = z.object({
  ...described,
  kind: z.string(),
  deprecated: z.string().optional().describe('The note, which may be empty.'),
  rows: z.number().optional().describe('Absent until the table has been read, and for a view.'),
  rows_estimated: z.boolean().optional(),
  columns: z.array(z.string()),
});

const join = z.object({
  table: z.string(),
  columns: z.array(z.string()),
  parent: z.string(),
  references: z.array(z.string()),
  inferred: z.boolean().describe('Neither the database nor the team declares it.'),
});

const entries = z.array(z.looseObject({ kind: z.string() }));

const source = z.object({
  tables: z.array(tableSummary),
  joins: z.array(join),
  documents: z.int().optional().describe('How many files or rows a searched source has listed.'),
  indexing: z.boolean().describe('It is still being read, so counts and joins may be missing.'),
  unread: z
    .array(z.object({ name: z.string(), why: z.string(), partly: z.boolean() }))
    .describe('Files that were not read in full. At most 1,000.'),
  unread_total: z.int(),
  written: entries.describe('The terms, rules and queries of its knowledge files. At most 5,000.'),
  written_total: z.int(),
  knowledge_faults: z
    .array(z.string())
    .describe(
      "Why knowledge is missing. The details are for the default tenant's admins of everything.",
    ),
  hidden: z
    .object({
      tables: z.int(),
      columns: z.int(),
      names: z
        .array(z.object({ table: z.string(), column: z.string().optional() }))
        .optional()
        .describe('In lower case. Never on a gateway without keys, where every agent is an admin.'),
    })
    .optional()
    .describe("What `hide` keeps out. For the default tenant's admins of everything."),
});

const column = z.object({
  ...described,
  type: z.string(),
  primary_key: z.boolean(),
  values: z.array(z.object({ value: z.string(), meaning: z.string().optional() })).optional(),
  masked: z
    .enum(['all', 'some'])
    .optional()
    .describe('`some`: a sampled value has the form of a secret or of personal data.'),
});

export const sourceMethods = {
  'sources.get': {
    summary: "Describes a source as a scope's agents see it: tables, joins, and what was not read.",
    permission: 'context',
    repeatable: true,
    mayReturnMuch: () => true,
    params: z.strictObject({ source: databaseParam, scope_id: scopeIdSchema }),
    result: source,
  },
  'sources.table': {
    summary: "Describes a table's columns, and says which are masked.",
    permission: 'context',
    repeatable: true,
    params: z.strictObject({
      source: databaseParam,
      scope_id: scopeIdSchema,
      table: z.string().min(1).max(1000),
    }),
    result: z.object({
      name: nameSchema,
      columns: z.array(column),
      written: entries.describe('What knowledge files say of it and of its columns.'),
      problem: z.string().optional().describe('Why it is not known which columns are masked.'),
    }),
  },
} satisfies Record<string, MethodSpec>;

export type SourceView = z.output<typeof source>;
export type TableSummary = z.output<typeof tableSummary>;
export type JoinView = z.output<typeof join>;
export type ColumnView = z.output<typeof column>;
