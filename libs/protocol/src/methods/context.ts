import * as z from 'zod';
import type { Json, JsonObject } from '../json';
import { DEFAULTS, LIMITS } from '../limits';
import { listOf, nameSchema, questionSchema, scopeIdSchema, type MethodSpec } from '../method';
import { searchParams } from './documents';

/** Params arrive as JSON, and a recursive schema would slow down every request to prove it. */
const jsonValue = z.unknown() as z.ZodType<Json, Json>;

export const hintListSchema = z.union([z.string().max(32_000), listOf(z.string().max(1000), 1000)]);

const tableName = z.string().max(1000);

const contextParams = z.looseObject({
  context_hint: hintListSchema
    .optional()
    .describe(
      'Hints such as `schema+history+sample_data`, joined by `+`, commas or spaces in any letter case, or an array of them.',
    ),
  question: questionSchema
    .optional()
    .describe("What the agent wants to know, in any language. It ranks every hint's items."),
  source: nameSchema.optional().describe('Which database. Without it, all are ranked together.'),
  table_name: z
    .union([z.string().max(32_000), listOf(tableName, 1000)])
    .optional()
    .describe('A table, or an array of tables, to focus on.'),
  scope_id: scopeIdSchema,
  relevance_threshold: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe("A share of the best item's score in each hint. 0 keeps every match."),
  limit: z.int().min(1).optional().describe('The most items for each hint.'),
  max_tokens: z
    .int()
    .min(1)
    .max(LIMITS.maxTokens)
    .default(DEFAULTS.maxTokens)
    .describe('Bounds the whole of `text`, or `context` as JSON, counted as o200k_base.'),
  format: z.enum(['json', 'text']).default('json').describe('`text` is the form for models.'),
  required: hintListSchema.optional().describe('Hints whose failure fails the request.'),
  skill: nameSchema
    .optional()
    .describe("Adds that skill's hints as required ones, and returns its filled-in `prompt`."),
  ...searchParams,
  timeout_ms: z
    .int()
    .min(1)
    .max(LIMITS.timeoutMs)
    .optional()
    .describe(`One deadline for the request. Default ${DEFAULTS.timeoutMs}.`),
  allow_stale: z
    .boolean()
    .optional()
    .describe('Accept a labelled old value from a source that is down.'),
  explain: z.boolean().optional().describe('Add `plan`, with timings and token counts.'),
});

const maxRows = z
  .int()
  .min(1)
  .optional()
  .describe(`The most rows to fetch. Default ${DEFAULTS.maxRows}; the configuration caps it.`);

const sqlText = z.string().max(LIMITS.queryChars);

const mcpContextParams = contextParams.extend({
  query: sqlText.optional().describe('A statement whose tables focus the context. It is not run.'),
  max_rows: maxRows,
});

const sqlQueryParams = contextParams.extend({
  source: nameSchema.optional().describe('Which database. Needed when there are several.'),
  query: sqlText.min(1).describe('One read-only statement. Its tables focus the context.'),
  args: z
    .union([listOf(jsonValue, 65_535), z.record(z.string(), jsonValue)])
    .optional()
    .describe('Bound values: an array for positions, or an object for `:name`.'),
  max_rows: maxRows,
  add_to_history: z.boolean().optional().describe('False keeps a trial out of history.'),
});

const hintReport = z.object({
  status: z.enum(['ok', 'stale', 'timeout', 'unavailable', 'failed']),
  cached: z.boolean().optional(),
  omitted: z.int().optional().describe('Items that the budget cut.'),
  shortened: z.int().optional().describe('Items that lost optional detail to the budget.'),
  age_ms: z.int().optional().describe('The age of a stale value.'),
  message: z.string().optional(),
  notes: z.array(z.string()).optional(),
});

const planStep = z.object({
  id: z.string(),
  needs: z.array(z.string()),
  runs_on: z.enum(['gateway', 'worker']),
  start_ms: z.number().optional(),
  duration_ms: z.number().optional(),
  cached: z.boolean().optional(),
  error: z.string().optional(),
});

const explanation = z.object({
  steps: z.array(planStep),
  packing: z.object({ start_ms: z.number(), duration_ms: z.number() }),
  rows: z
    .object({ fetched: z.int(), more: z.boolean(), omitted: z.int(), shortened: z.int() })
    .optional()
    .describe("A statement's rows, whether it has more, and those that the budget cut."),
  tokens: z.object({
    budget: z.int(),
    used: z.int().describe('Of what the budget bounds.'),
    reply: z.int().describe('Of the prompt, the text, or the whole JSON but for `plan`.'),
    by_hint: z.record(z.string(), z.int()),
  }),
  tables: z
    .array(
      z.object({
        table: z.string(),
        source: z.string(),
        score: z.number(),
        why: z.array(z.string()),
      }),
    )
    .optional()
    .describe('Why each table was chosen.'),
  duration_ms: z.number(),
});

const contextResult = z.object({
  columns: z
    .array(z.object({ name: z.string(), type: z.string() }))
    .optional()
    .describe('A repeated name gets a number, as in `id_2`.'),
  data: z
    .array(z.record(z.string(), jsonValue) as z.ZodType<JsonObject>)
    .optional()
    .describe("The statement's rows, which are not masked."),
  truncated: z.boolean().optional().describe('The statement has more rows than were returned.'),
  notes: z.array(z.string()).optional().describe('Other cuts in the rows.'),
  context: z.record(z.string(), jsonValue).optional().describe("Each hint's items, best first."),
  text: z.string().optional().describe('With `format: "text"`, in place of the rows and context.'),
  prompt: z.string().optional().describe("A skill's filled-in prompt."),
  hints: z.record(z.string(), hintReport).describe('How each hint went, and what the budget cut.'),
  plan: explanation
    .optional()
    .describe('With `explain`: the steps, the tokens, and why each table was chosen.'),
});

const paramList = z.array(
  z.object({ name: z.string(), required: z.boolean(), description: z.string().optional() }),
);

const hintsResult = z.object({
  hints: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      params: paramList,
      depends_on: z.array(z.string()),
    }),
  ),
  default_hints: z.array(z.string()).describe('What a request that names no hint gets.'),
  params: paramList.describe('Params that every context request takes.'),
  sources: z.array(
    z.object({
      name: z.string(),
      type: z.string(),
      role: z.enum(['database', 'feed', 'hint']),
      description: z.string(),
    }),
  ),
  skills: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      requires_context: z.array(z.string()),
      params: paramList,
    }),
  ),
});

export const contextMethods = {
  'mcp.context': {
    summary: 'Returns the context that the hints name.',
    permission: 'context',
    repeatable: true,
    params: mcpContextParams,
    result: contextResult,
  },
  'sql.query': {
    summary:
      'Runs one read-only statement, and returns its rows with the context that the hints name.',
    permission: 'context',
    repeatable: true,
    params: sqlQueryParams,
    result: contextResult,
  },
  'context.hints': {
    summary: 'Lists the hints, params, sources and skills that this caller may use.',
    permission: 'context',
    repeatable: true,
    params: z.strictObject({ scope_id: scopeIdSchema.unwrap().optional() }),
    result: hintsResult,
  },
} satisfies Record<string, MethodSpec>;

export type ContextParams = z.output<typeof mcpContextParams>;
export type QueryParams = z.output<typeof sqlQueryParams>;
export type ContextResult = z.output<typeof contextResult>;
export type HintReport = z.output<typeof hintReport>;
export type Explanation = z.output<typeof explanation>;
export type HintsResult = z.output<typeof hintsResult>;
