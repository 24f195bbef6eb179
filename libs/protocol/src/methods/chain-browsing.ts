import * as z from 'zod';
import { contextObjectSchema, idSchema, jsonObjectSchema, STATUSES } from '../chain-object';
import { scopeIdSchema, type MethodSpec } from '../method';
import { chainMethods } from './chains';

const inChain = chainMethods['chain.tree'].params;
const { cursor } = chainMethods['chain.list'].params.shape;
const listed = chainMethods['chain.list'].result.shape;

const count = z.int().describe('Its objects, without those that a filtered fork left behind.');

const foundChain = listed.chains.element.omit({ left_out: true }).extend({
  count,
  preview: z.string().describe("The start of the user's first message."),
  match: z
    .object({ id: z.string(), excerpt: z.string().optional() })
    .optional()
    .describe(
      'The first object that has every word of `text`. One in a hidden step has no excerpt.',
    ),
});

const inspectedObject = contextObjectSchema.omit({ native: true }).extend({
  tokens: z.int(),
  answers: z
    .object({ id: z.string(), index: z.int(), name: z.string() })
    .optional()
    .describe('For a result: the object that made the call, which of its calls, and the tool.'),
  failed: z.boolean().optional().describe('The result is marked as an error, or reads as one.'),
  summarized: z
    .boolean()
    .optional()
    .describe('A summary covers it, which hiding it would destroy.'),
  step: z
    .object({ id: z.string(), status: z.enum(STATUSES) })
    .optional()
    .describe('Another object of its step that is locked, hidden or deleted, and so binds it.'),
});

/** What a person needs to find chains and read them. Programs that feed models need none of it. */
export const chainBrowsingMethods = {
  'chain.scopes': {
    summary: 'Lists the scopes that have chains which the caller may read, by name.',
    permission: 'read_chains',
    repeatable: true,
    params: z.strictObject({
      limit: z.int().min(1).max(1000).default(100).describe('The most scopes on a page.'),
      cursor,
    }),
    result: z.object({
      scopes: z.array(z.object({ scope_id: z.string(), chains: z.int() })),
      cursor: listed.cursor,
    }),
  },
  'chain.search': {
    summary: "Finds a scope's chains by name, metadata or text, newest first, each with a preview.",
    permission: 'read_chains',
    repeatable: true,
    mayReturnMuch: () => true,
    params: z.strictObject({
      scope_id: scopeIdSchema,
      // Not `query`, which the audit log keeps: people search for what they mean to erase.
      text: z
        .string()
        .max(200)
        .default('')
        .describe(
          'Words that the name and metadata, or one object of the current branch, must hold. System messages are not searched. None: every chain.',
        ),
      limit: z.int().min(1).max(100).default(30).describe('The most chains on a page.'),
      cursor,
    }),
    result: z.object({
      chains: z.array(foundChain),
      cursor: z
        .string()
        .optional()
        .describe('Present while there is more to search, even if this page is empty.'),
    }),
  },
  'chain.inspect': {
    summary: 'Returns a stretch of a chain for a person to read, with its summaries.',
    permission: 'read_chains',
    repeatable: true,
    mayReturnMuch: () => true,
    params: inChain.extend({
      branch: chainMethods['chain.get'].params.shape.branch,
      start: z
        .int()
        .min(0)
        .optional()
        .describe('How many objects to skip. Default: the last page.'),
      around: idSchema.optional().describe('An object to put in the middle, in place of `start`.'),
      limit: z.int().min(1).max(1000).default(100).describe('The most objects.'),
    }),
    result: z.object({
      objects: z.array(inspectedObject),
      start: z.int().describe('How many objects come before these.'),
      count,
      summaries: z
        .array(z.object({ from: z.string(), to: z.string(), tokens: z.int(), text: z.string() }))
        .describe('Those whose range ends among these objects.'),
      metadata: jsonObjectSchema,
    }),
  },
  'chain.version': {
    summary: 'Returns a value that changes whenever this chain or another of its family does.',
    permission: 'read_chains',
    repeatable: true,
    params: inChain,
    result: z.object({ version: z.string() }),
  },
} satisfies Record<string, MethodSpec>;

export type BrowsingParams<Name extends keyof typeof chainBrowsingMethods> = z.output<
  (typeof chainBrowsingMethods)[Name]['params']
>;
export type FoundChain = z.output<typeof foundChain>;
export type InspectedObject = z.output<typeof inspectedObject>;
