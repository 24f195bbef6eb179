import * as z from 'zod';
import { LIMITS } from '../limits';
import { nameSchema, questionSchema, scopeIdSchema, type MethodSpec } from '../method';
import { databaseParam, idList, putResult } from './knowledge';

const where = { source: databaseParam, scope_id: scopeIdSchema };

const query = z
  .string()
  .min(1)
  .max(LIMITS.queryChars)
  .optional()
  .describe('In place of an id: the statement, as it ran or as the `history` hint shows it.');

export const historyMethods = {
  'history.list': {
    summary: "Lists a scope's past queries, newest first.",
    permission: 'context',
    repeatable: true,
    mayReturnMuch: () => true,
    params: z.strictObject({
      ...where,
      limit: z.int().min(1).max(5000).default(100),
    }),
    result: z.object({
      entries: z.array(
        z.object({
          id: z.string(),
          query: z.string().describe('With sensitive values masked.'),
          question: z.string().optional(),
          count: z.int(),
          at: z.string(),
        }),
      ),
      total: z.int(),
    }),
  },
  'history.verify': {
    summary:
      'Stores a past query as a verified one. It is a proposal unless the caller may review.',
    permission: 'write_documents',
    repeatable: true,
    params: z.strictObject({
      ...where,
      id: nameSchema.optional(),
      query,
      question: questionSchema.optional().describe('Default: the question that it last ran with.'),
    }),
    result: putResult,
  },
  'history.delete': {
    summary: "Deletes past queries from a scope's history. One that is not there is no error.",
    permission: 'write_documents',
    repeatable: true,
    params: z.strictObject({
      ...where,
      ids: idList.optional(),
      query,
      all: z.boolean().default(false).describe("Empties the scope's history on this database."),
    }),
    result: z.object({ deleted: z.int() }),
  },
} satisfies Record<string, MethodSpec>;
