import * as z from 'zod';
import { idSchema, jsonObjectSchema, ROLES } from '../chain-object';
import { LIMITS } from '../limits';
import { listOf, nameSchema, questionSchema } from '../method';
import { contextMethods, hintListSchema } from './context';

/** What one model sees of a chain. A render applies it, and a fork may inherit just that. */
export const viewParams = z.object({
  model: nameSchema.optional().describe('The model that will read it, matched with `audience`.'),
  capability: z
    .union([nameSchema, listOf(nameSchema, 100)])
    .optional()
    .describe("That model's capability, or several, matched with `audience`."),
  roles: listOf(z.enum(ROLES), 100, { min: 1 })
    .optional()
    .describe('Only these roles. Without `tool`, steps that have results go too.'),
  from: idSchema
    .optional()
    .describe('Only this object and later ones, besides system messages and locked objects.'),
  to: idSchema.optional().describe('Only this object and earlier ones.'),
  where: jsonObjectSchema
    .optional()
    .describe(
      'Only objects whose metadata has these values, besides system messages and locked objects.',
    ),
});

const tokens = z.int().min(1).max(LIMITS.maxTokens);

export const windowParams = z.object({
  max_tokens: tokens.optional().describe('The most tokens in the window. None: no cut.'),
  question: questionSchema.optional().describe('Recalls the old turns that are relevant to it.'),
  context_hint: hintListSchema
    .optional()
    .describe(
      'Adds gateway context within the same budget, as a user turn before the latest user message. It is ranked by `question`, or else by that message.',
    ),
  context_params: jsonObjectSchema
    .optional()
    .describe('Other params of `mcp.context` for those hints, such as `source` or `max_tokens`.'),
  margin: z
    .number()
    .min(0)
    .max(0.9)
    .optional()
    .describe(
      'The share of `max_tokens` left free for another tokenizer. Objects that must stay may use it up. Default: 0 for OpenAI, 0.2 for Claude and 0.1 for other models.',
    ),
  headroom: z
    .number()
    .min(0)
    .max(0.9)
    .optional()
    .describe('The share of the window that a cut frees, so that it can hold still. 0 fills it.'),
  continue_with: z
    .union([z.string().regex(/\S/).max(LIMITS.questionChars), z.literal(false)])
    .optional()
    .describe(
      'The user turn added after a final assistant turn, or false for none. Default: one only where the provider needs it.',
    ),
  report_limit: z
    .int()
    .min(0)
    .optional()
    .describe(
      'The most objects that `dropped` names, the latest. Default: all with no `max_tokens`, or else at least 1000.',
    ),
  explain: z.boolean().optional().describe('Adds `explanation`, for a person to read.'),
});

const DROP_REASONS = [
  'budget',
  'audience',
  'filter',
  'hidden',
  'deleted',
  'orphan_result',
  'empty',
] as const;

const fate = z.object({
  id: z.string(),
  role: z.enum(ROLES),
  preview: z
    .string()
    .optional()
    .describe('The start of its text. Absent in a hidden step, and past what one call reads.'),
  fate: z
    .enum(['whole', 'recalled', 'shortened', 'cleared', 'summarized', ...DROP_REASONS])
    .describe('How it stands in the window, or why it was dropped. A `cleared` one is a stub.'),
  tokens: z.int().describe('As it is stored.'),
  kept_tokens: z.int(),
});

const explanation = z.object({
  objects: z.array(fate).describe('In order, the latest 5,000 each of `included` and `dropped`.'),
  unlisted: z.int().describe("How many of the chain's objects are not among those."),
  added: z
    .array(
      z.object({
        kind: z.enum(['stubs', 'cut', 'summary', 'context', 'opening', 'closing']),
        text: z.string(),
      }),
    )
    .describe('The turns that the gateway wrote. A `cut` holds the record of dropped steps.'),
});

export const windowResult = z.object({
  request: jsonObjectSchema.describe("Spreads into the provider's call."),
  tokens: z.int().describe('The size of the window, counted as o200k_base.'),
  margin: z.number().optional().describe('The share of `max_tokens` that was left free.'),
  included: z.array(z.string()),
  recalled: z.array(z.string()).optional().describe('Those included because of `question`.'),
  summaries: z
    .array(z.object({ from: z.string(), to: z.string() }))
    .optional()
    .describe('The ranges whose summaries are in the window.'),
  dropped: z.array(
    z.object({
      id: z.string(),
      reason: z.enum(DROP_REASONS),
    }),
  ),
  dropped_unlisted: z.int().optional().describe('How many more were dropped than it names.'),
  repairs: z.array(z.object({ id: z.string().optional(), kind: z.string(), message: z.string() })),
  explanation: explanation.optional(),
  hints: contextMethods['mcp.context'].result.shape.hints.optional(),
  head: z.string().nullable(),
  input_digest: z.string().describe("Give it to `chain.append` with the model's reply."),
});

export type Fate = z.output<typeof fate>;
export type ViewParams = z.output<typeof viewParams>;
export type WindowParams = z.output<typeof windowParams>;
export type WindowResult = z.output<typeof windowResult>;
