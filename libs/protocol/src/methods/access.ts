import * as z from 'zod';
import { nameSchema, type MethodSpec } from '../method';

const level = z.enum(['none', 'read', 'write']);

const time = z.union([z.iso.datetime({ offset: true }), z.iso.date()], {
  error: 'expected a time such as 2027-01-02T09:00:00Z, or a date',
});

export const modelCall = z
  .object({
    provider: z.string(),
    model: z.string().optional(),
    usage: z.record(z.string(), z.number()).optional(),
  })
  .describe('For the model door. `usage` counts input, output, cache_read and cache_write.');

const auditEntry = z.object({
  at: z.string().describe('When the call ended.'),
  request_id: z.string(),
  caller: z.string().optional().describe('Absent where the caller was not known.'),
  door: z.string(),
  method: z.string(),
  outcome: z.enum(['ok', 'refused', 'failed']),
  reason: z.string().optional().describe("The error's reason."),
  duration_ms: z.number(),
  scope_id: z.string().optional(),
  chain_id: z.string().optional(),
  hints: z.array(z.string()),
  sources: z.array(z.string()),
  question: z.string().optional().describe('With sensitive values masked.'),
  query: z.string().optional().describe('With sensitive values masked.'),
  model_call: modelCall.optional(),
});

export type AuditEntry = z.output<typeof auditEntry>;

const auditParams = z.strictObject({
  caller: nameSchema.optional().describe("A key's name, or jwt:SUBJECT."),
  method: nameSchema.optional(),
  outcome: auditEntry.shape.outcome
    .optional()
    .describe('`refused` is a bad key, grant, param or limit.'),
  source: nameSchema.optional(),
  scope_id: nameSchema.optional().describe('Only calls in this scope.'),
  request_id: nameSchema.optional(),
  since: time.optional().describe('A date, or a time with its zone.'),
  until: time.optional().describe('Only calls that ended before this time.'),
  unauthenticated: z
    .boolean()
    .default(false)
    .describe('Lists refusals that have no caller instead. For admins of the default tenant.'),
  limit: z.int().min(1).max(1000).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,15}:[\w-]{0,64}$/, 'expected the cursor of the page before')
    .optional(),
});

export type AuditParams = z.output<typeof auditParams>;

const grant = z.object({
  sources: z.array(z.string()).describe('Patterns, in which * stands for any text.'),
  scopes: z.array(z.string()),
  providers: z.array(z.string()),
  chains: level,
  documents: level,
  admin: z.boolean(),
});

export const accessMethods = {
  'access.whoami': {
    summary: 'Tells the caller who it is and what it may do.',
    permission: 'context',
    repeatable: true,
    params: z.strictObject({}),
    result: z.object({
      name: z.string(),
      tenant: z.string(),
      ...grant.shape,
      grants: z
        .array(grant)
        .optional()
        .describe('For a token with several grants. One must allow a whole action.'),
      keyed: z.boolean().describe('Whether this gateway asks for a key.'),
      rate_limit: z.string().optional(),
      methods: z.array(z.string()).describe('The methods that it may call.'),
    }),
  },
  'audit.list': {
    summary: "Lists the calls of the admin's own tenant, newest first.",
    permission: 'admin',
    repeatable: true,
    mayReturnMuch: () => true,
    params: auditParams,
    result: z.object({
      entries: z.array(auditEntry),
      cursor: z
        .string()
        .optional()
        .describe('Present while there may be more, even on a short page.'),
    }),
  },
} satisfies Record<string, MethodSpec>;
