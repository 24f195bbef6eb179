import * as z from 'zod';
import type { JsonObject } from './json';
import { listOf, nameSchema } from './method';

export const ROLES = ['system', 'user', 'assistant', 'tool'] as const;
export const STATUSES = ['active', 'sampled', 'readonly', 'locked', 'hidden', 'deleted'] as const;
export const PROVIDER_FORMATS = [
  'openai',
  'openai-responses',
  'anthropic',
  'gemini',
  'ai-sdk',
] as const;
export const CHAIN_FORMATS = ['context', ...PROVIDER_FORMATS] as const;

export type Role = (typeof ROLES)[number];
export type Status = (typeof STATUSES)[number];
export type ProviderFormat = (typeof PROVIDER_FORMATS)[number];
export type ChainFormat = (typeof CHAIN_FORMATS)[number];

export const jsonObjectSchema = z.record(z.string(), z.unknown()) as unknown as z.ZodType<
  JsonObject,
  Record<string, unknown>
>;

export const idSchema = nameSchema.refine(
  (id) => id.isWellFormed() && !id.includes('\0'),
  'An id cannot hold NUL or half of a surrogate pair.',
);

export const statusSchema = z.enum(STATUSES, {
  error: ({ input }) =>
    `${JSON.stringify(input)?.slice(0, 80)} is not a status: use ${STATUSES.join(', ')}. ` +
    'To show an object to certain models only, name them in `audience`.',
});

export const audienceSchema = z.union([nameSchema, listOf(nameSchema, 100)]);
export const prioritySchema = z.number().min(-1e6).max(1e6);

const isChange = (change: unknown): boolean =>
  Array.isArray(change) &&
  Array.isArray(change[0]) &&
  change[0].every((key) => typeof key === 'string');

// One check covers the whole list, since a fault for each entry of each part would be a million.
const patch = listOf(z.unknown(), 10_000)
  .refine((changes) => changes.every(isChange), 'expected changes such as [path, value] or [path]')
  .describe(
    "What the provider's own form has besides: `[path, value]` sets, `[path]` removes.",
  ) as z.ZodType<[string[], ...unknown[]][], [string[], ...unknown[]][]>;

const native = patch.optional();

const media = {
  url: z.string().optional().describe('Where it is, unless `data` holds it.'),
  data: z.string().optional().describe('Base64.'),
  media_type: z.string().optional(),
  filename: z.string().optional(),
  native,
};

export const contentPartSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: z.string(), native }),
  z.strictObject({ type: z.literal('image'), ...media }),
  z.strictObject({ type: z.literal('file'), ...media }),
  z
    .strictObject({ type: z.literal('native'), value: jsonObjectSchema })
    .describe('A part that only the format it came in can hold.'),
]);

export const contentSchema = z.union([z.string(), listOf(contentPartSchema, 10_000)]);

export const toolCallSchema = z.strictObject({
  id: z.string().optional(),
  name: z.string().min(1),
  arguments: z.union([z.string(), jsonObjectSchema]).describe('An object, or its JSON.'),
  native,
});

export const reasoningSchema = z.strictObject({ text: z.string(), native });

export const contextObjectSchema = z.strictObject({
  id: idSchema,
  parent_id: z.string().nullable(),
  role: z.enum(ROLES),
  content: contentSchema,
  name: z.string().optional().describe("The speaker's name, or the tool's."),
  status: statusSchema,
  metadata: jsonObjectSchema,
  audience: z
    .array(nameSchema)
    .optional()
    .describe('The models or capabilities that may see it. None means all.'),
  priority: prioritySchema.optional().describe('Higher ones are cut later. Default 0.'),
  model: nameSchema.optional().describe('Its producer.'),
  tool_calls: z.array(toolCallSchema).optional(),
  tool_call_id: z.string().optional().describe('The call that a `tool` object answers.'),
  is_error: z.boolean().optional(),
  reasoning: z.array(reasoningSchema).optional(),
  origin: z
    .strictObject({ chain_id: z.string(), id: z.string() })
    .optional()
    .describe('Where `chain.inject` took it from.'),
  native: z
    .strictObject({
      format: z.enum(PROVIDER_FORMATS),
      shape: z.enum(['list', 'single', 'json']).optional(),
      joins: z.boolean().optional(),
      inline: z
        .boolean()
        .optional()
        .describe('A system message that was given among the messages.'),
      unfinished: z
        .boolean()
        .optional()
        .describe('A paused reply, or a result of a call that still runs.'),
      order: z.string().optional(),
      patch: native,
    })
    .optional()
    .describe('How to write it back unchanged in the format that it came in.'),
  created_at: z.string().optional(),
});

export type ContextObject = z.output<typeof contextObjectSchema>;
export type Content = z.output<typeof contentSchema>;
export type ContentPart = z.output<typeof contentPartSchema>;
export type ToolCall = z.output<typeof toolCallSchema>;
export type Reasoning = z.output<typeof reasoningSchema>;
export type Patch = z.output<typeof patch>;
