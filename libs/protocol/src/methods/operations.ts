import * as z from 'zod';
import { nameSchema, type MethodSpec } from '../method';
import { modelCall } from './access';

const breaker = z.enum(['closed', 'open', 'half_open']);

const trafficPoint = z.object({
  at: z.int().describe('Seconds since the epoch.'),
  requests: z.int(),
  errors: z.int().describe('With the replies that hold nothing but a failure.'),
  partial: z.int().describe('Replies in which some hint failed or was stale.'),
  cache_hits: z.int().describe('Replies served whole from the cache.'),
  cache_misses: z.int().describe('All other replies of `mcp.context` and `sql.query`.'),
  p50_ms: z.number().nullable().describe('Right to about a tenth, as is the next.'),
  p99_ms: z.number().nullable(),
});

const sourceState = z
  .enum(['untried', 'working', 'failing', 'cut_off', 'no_worker'])
  .describe(
    'How its latest calls from this gateway went, or that no worker can be reached for it.',
  );

const indexing = z.object({
  kind: z.enum(['values', 'folder', 'rows', 'documents', 'model', 'vectors']),
  of: z.enum(['tables', 'knowledge', 'passages', 'chain']).optional().describe('For `vectors`.'),
  source: z.string().optional(),
  scope_id: z.string().optional(),
  done: z.int().optional(),
  total: z.int().optional().describe('Entries or texts; for the model, bytes to download.'),
  problem: z.string().optional().describe('Why it is held up.'),
});

const status = z.object({
  version: z.string(),
  mode: z.enum(['embedded', 'team']),
  started_at: z.string(),
  problems: z.array(z.string()),
  sources: z.array(z.object({ name: z.string(), type: z.string(), breaker, state: sourceState })),
  indexing: z.array(indexing).describe('Empty once every index of this gateway has caught up.'),
  team: z
    .object({
      queue: breaker,
      cache: breaker,
      workers: z.array(z.object({ id: z.string(), sources: z.array(z.string()), active: z.int() })),
      queues: z.array(
        z.object({
          name: z.string(),
          sources: z.array(z.string()),
          waiting: z.int(),
          active: z.int(),
        }),
      ),
    })
    .optional(),
  traffic: z.array(trafficPoint).describe("This tenant's requests in each of the last seconds."),
  totals: trafficPoint.omit({ at: true }).describe('All of `traffic` taken together.'),
});

const requestSummary = z.object({
  request_id: z.string(),
  trace_id: z.string().optional(),
  at: z.string(),
  caller: z.string(),
  door: z.string(),
  method: z.string(),
  scope_id: z.string().optional(),
  chain_id: z.string().optional(),
  about: z.string().optional().describe('The question, the statement or the chain; masked.'),
  hints: z.array(z.string()),
  sources: z.array(z.string()),
  outcome: z
    .enum(['ok', 'partial', 'error'])
    .describe(
      '`partial`: a hint failed or was stale. With nothing else in the reply, it is `error`.',
    ),
  error: z.object({ reason: z.string(), message: z.string() }).optional(),
  failures: z.array(z.string()).describe('What went wrong with each hint; masked.'),
  model_call: modelCall.optional(),
  cached: z.boolean(),
  tokens: z.int().optional().describe('Estimated for a short reply.'),
  duration_ms: z.number(),
});

const timelineEntry = z.object({
  name: z.string(),
  depth: z.int(),
  start_ms: z.number(),
  duration_ms: z.number(),
  attributes: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).optional()),
  error: z.string().optional(),
});

const requestDetail = requestSummary.extend({
  timeline: z.array(timelineEntry),
  reply: z
    .string()
    .optional()
    .describe('What a context request returned, where that may be shown.'),
  reply_withheld: z.string().optional().describe('Why it is not shown.'),
  hint_reports: z
    .record(z.string(), z.object({ status: z.string(), message: z.string().optional() }))
    .optional(),
});

export const operationMethods = {
  'ops.status': {
    summary:
      "Returns this gateway's recent traffic, and the state of its sources, workers and queues.",
    permission: 'context',
    repeatable: true,
    params: z.strictObject({}),
    result: status,
  },
  'ops.requests': {
    summary:
      "Lists this gateway's recent requests: the caller's own, or for an admin the tenant's.",
    permission: 'context',
    repeatable: true,
    params: z.strictObject({
      method: nameSchema.optional(),
      outcome: requestSummary.shape.outcome.optional(),
      min_ms: z.number().min(0).optional().describe('Only requests that took at least this long.'),
      within_ms: z.int().min(1).optional().describe('Only requests that ended this recently.'),
      text: nameSchema
        .optional()
        .describe(
          'Text in its ids, caller, scope, hints, sources, question, statement, model or errors.',
        ),
      order: z.enum(['newest', 'slowest']).default('newest'),
      limit: z.int().min(1).max(1000).default(100),
    }),
    result: z.object({
      requests: z.array(requestSummary),
      total: z.int().describe('How many match, whatever the limit.'),
      methods: z.array(z.string()).describe('Those of all the requests, whatever the filters.'),
    }),
  },
  'ops.request': {
    summary: 'Returns one recent request with its timeline and its reply.',
    permission: 'context',
    repeatable: true,
    params: z.strictObject({ request_id: nameSchema }),
    result: requestDetail,
  },
} satisfies Record<string, MethodSpec>;

export type GatewayStatus = z.output<typeof status>;
export type SourceState = z.output<typeof sourceState>;
/** Work on an index. Only its tenant is told of what has one. */
export type Indexing = Omit<z.output<typeof indexing>, 'scope_id'> & {
  tenant?: string;
  scope?: string;
};
export type TrafficPoint = z.output<typeof trafficPoint>;
export type RequestSummary = z.output<typeof requestSummary>;
export type RequestDetail = z.output<typeof requestDetail>;
export type TimelineEntry = z.output<typeof timelineEntry>;
