import * as z from 'zod';
import type { Grant } from '../caller';
import type { Deadline } from '../deadline';
import { knowledgeFile, type KnowledgeEntry, type KnowledgeStore } from '../knowledge';
import { listOf, nameSchema, scopeIdSchema, type MethodSpec } from '../method';
import type { HistoryKey } from '../ports';

export const STORED_KNOWLEDGE_LIMITS = {
  /** In one put: terms or queries; joins or rules; and values at any depth of `tables`. */
  list: 10_000,
  shortList: 1000,
  tableValues: 20_000,
  /** In one review or delete, and on one page. */
  ids: 1000,
  /** For one tenant on one database. */
  accepted: { entries: 25_000, chars: 32_000_000 },
  proposed: { entries: 10_000, chars: 8_000_000 },
} as const;

const { list, shortList, tableValues, ids: mostIds } = STORED_KNOWLEDGE_LIMITS;
const inBatches = { remedy: 'send the rest in further calls' };

/** What is accepted reaches every scope of the tenant, so the grant must reach them all too. */
export const mayReview = ({ admin, documents, scopes }: Grant): boolean =>
  admin && documents === 'write' && scopes.includes('*');

function holdsMoreThan(most: number, root: unknown): boolean {
  const found = [root];
  for (const value of found) {
    if (typeof value !== 'object' || value === null) continue;
    for (const inner of Object.values(value)) if (found.push(inner) > most) return true;
  }
  return false;
}

const { tables, joins, rules, terms, queries } = knowledgeFile.shape;

const fewTables = z.preprocess((given, context) => {
  if (holdsMoreThan(tableValues, given))
    context.addIssue(`expected at most ${tableValues} values in all; ${inBatches.remedy}`);
  return given;
}, tables.unwrap()) as unknown as ReturnType<typeof tables.unwrap>;

export const databaseParam = nameSchema
  .optional()
  .describe('The database. It may be left out where the caller has only one.');

export const idList = listOf(nameSchema, mostIds, inBatches);

const status = z.enum(['proposed', 'accepted']);

export const putResult = z.object({
  entries: z.array(z.object({ id: z.string(), kind: z.string(), subject: z.string(), status })),
});

const missing = z
  .array(z.string())
  .describe('Ids that name nothing of the kind. An entry gets a new id when it is changed.');

export const knowledgeMethods = {
  'knowledge.put': {
    summary:
      'Stores knowledge for the tenant, all or none. It is a proposal unless the caller may review.',
    permission: 'write_documents',
    repeatable: true,
    params: z.strictObject({
      source: databaseParam,
      scope_id: scopeIdSchema.describe('The only scope that sees these while they are proposals.'),
      propose: z
        .boolean()
        .default(false)
        .describe('Makes proposals even if the caller may review.'),
      tables: fewTables.optional(),
      joins: listOf(joins.unwrap().element, shortList, inBatches).optional(),
      rules: listOf(rules.unwrap().element, shortList, inBatches).optional(),
      terms: listOf(terms.unwrap().element, list, inBatches).optional(),
      queries: listOf(queries.unwrap().element, list, inBatches).optional(),
    }),
    result: putResult,
  },
  'knowledge.list': {
    summary: "Lists the tenant's stored knowledge, and the proposals that the caller may see.",
    permission: 'context',
    repeatable: true,
    mayReturnMuch: () => true,
    params: z.strictObject({
      source: databaseParam,
      scope_id: nameSchema
        .optional()
        .describe("Whose proposals. Without it, a reviewer gets every scope's."),
      status: status.optional(),
      limit: z.int().min(1).max(mostIds).default(100),
      cursor: z
        .string()
        .regex(/^\d{1,16}$/, 'expected the cursor of the page before')
        .optional(),
    }),
    result: z.object({
      entries: z.array(
        z
          .looseObject({
            id: z.string(),
            kind: z.string(),
            status,
            scope_id: z.string().optional().describe('Of a proposal.'),
            at: z.string().describe('When it was stored or accepted.'),
            author: z.string().optional().describe('Shown to reviewers.'),
            reviewer: z.string().optional().describe('Shown to reviewers.'),
            problem: z.string().optional().describe('Why it is not served.'),
          })
          .describe("With the entry's own keys, as in a knowledge file."),
      ),
      cursor: z.string().optional().describe('Present while there may be more.'),
    }),
  },
  'knowledge.review': {
    summary: 'Accepts proposals for the whole tenant, or rejects them, which deletes them.',
    permission: 'review_knowledge',
    repeatable: true,
    params: z.strictObject({
      source: databaseParam,
      accept: idList.default([]),
      reject: idList.default([]),
    }),
    result: z.object({ accepted: z.int(), rejected: z.int(), missing }),
  },
  'knowledge.delete': {
    summary: "Deletes a scope's proposals or, for a reviewer, any stored entries.",
    permission: 'write_documents',
    repeatable: true,
    params: z.strictObject({ source: databaseParam, scope_id: scopeIdSchema, ids: idList }),
    result: z.object({ deleted: z.int(), missing }),
  },
} satisfies Record<string, MethodSpec>;

/** One tenant's knowledge of one database, which `source` names by its identity. */
export type KnowledgeKey = Omit<HistoryKey, 'scope'>;

export interface StoredEntry {
  id: string;
  entry: KnowledgeEntry;
  /** The scope whose proposal it is, or null once it is accepted. */
  scope: string | null;
  author: string;
  reviewer: string | null;
  /** In milliseconds since the epoch. */
  at: number;
  /** Rises with each write. */
  position: number;
}

export interface KnowledgeWriter {
  name: string;
  deadline?: Deadline;
}

export interface EntryFilter {
  accepted: boolean;
  /** The proposals of one scope, of all scopes, or of none. */
  proposals: { scope: string } | boolean;
}

export interface WritableKnowledgeStore extends KnowledgeStore {
  /** As proposals of `scope`, or as accepted if that is null. Returns what now stands for each. */
  put(
    key: KnowledgeKey,
    scope: string | null,
    entries: KnowledgeEntry[],
    writer: KnowledgeWriter,
  ): Promise<StoredEntry[]>;
  /** The next page after a position, oldest first. It is empty only at the end. */
  list(
    key: KnowledgeKey,
    filter: EntryFilter,
    after: number,
    limit: number,
  ): Promise<StoredEntry[]>;
  /** Returns the ids that were found: proposals, and for `accept` also what is accepted already. */
  review(
    key: KnowledgeKey,
    verdicts: Record<'accept' | 'reject', string[]>,
    writer: KnowledgeWriter,
  ): Promise<Record<'accept' | 'reject', string[]>>;
  /** Returns the ids that were deleted. */
  delete(
    key: KnowledgeKey,
    filter: EntryFilter,
    ids: string[],
    deadline?: Deadline,
  ): Promise<string[]>;
}
