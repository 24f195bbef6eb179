import * as z from 'zod';
import {
  audienceSchema,
  CHAIN_FORMATS,
  contentSchema,
  contextObjectSchema,
  idSchema,
  jsonObjectSchema,
  prioritySchema,
  STATUSES,
  statusSchema,
} from '../chain-object';
import type { Scope } from '../caller';
import type { ChainName, ChainReader, ChainWriter, KnownPrefix, Place } from '../chain-store';
import type { Deadline, WriteOptions } from '../deadline';
import type { JsonObject } from '../json';
import { listOf, nameSchema, scopeIdSchema, type MethodSpec } from '../method';
import { viewParams, windowParams, windowResult } from './chain-window';

export * from '../chain-object';
export * from '../chain-store';
export type { Fate, ViewParams, WindowParams, WindowResult } from './chain-window';

const inChain = z.strictObject({
  chain_id: idSchema.describe('Which chain.'),
  scope_id: scopeIdSchema,
});

const format = z
  .enum(CHAIN_FORMATS)
  .default('context')
  .describe("Context objects, or a provider's own messages.");

const head = z.string().nullable().describe("The id of the chain's last object.");
const added = z.object({ ids: z.array(z.string()), head });
const named = z.object({ chain_id: z.string() });
const cursor = z.string().max(2000).optional().describe('From the page before.');
const nextCursor = z.string().optional().describe('Present when there is another page.');
const chainMetadata = jsonObjectSchema.optional().describe("The chain's own metadata.");

const settings = {
  status: statusSchema.optional().describe('Its place in the life cycle.'),
  audience: audienceSchema
    .optional()
    .describe('The models or capabilities that may see it. [] means all.'),
  priority: prioritySchema.optional().describe('Higher ones are cut later. Default 0.'),
  metadata: jsonObjectSchema.optional().describe('Any JSON object. `where` filters on it.'),
};

const retry = {
  idempotency_key: nameSchema
    .optional()
    .describe(
      'A retry with the same key gets the first reply and adds nothing. The same key with other messages is refused.',
    ),
};

const produced = {
  format,
  model: nameSchema.optional().describe('The model that produced the assistant messages.'),
  input_digest: nameSchema.optional().describe('From the render that the model answered.'),
  ...retry,
};

const systemPrompt = z
  .union([z.string(), listOf(z.unknown(), 10_000), jsonObjectSchema])
  .optional();

const systemPrompts = {
  system: systemPrompt.describe('A system prompt, in a format that keeps it apart.'),
  system_instruction: systemPrompt.describe("Gemini's name for `system`."),
  instructions: systemPrompt.describe("The AI SDK's name for `system`."),
};

const messages = z
  .union([listOf(z.unknown(), 250_000), jsonObjectSchema])
  .describe('Messages such as `{role, content}`, or a whole request in that format.');

const filtering = {
  filtered: z.boolean().optional().describe('The chain inherited only a view of its parent.'),
  left_out: z
    .int()
    .optional()
    .describe(
      'How many of `length` that view left behind. One call counts about 200,000 objects, and omits it for the other forks.',
    ),
};

const summary = z.object({
  chain_id: z.string(),
  head,
  length: z.int(),
  ...filtering,
  metadata: jsonObjectSchema,
  forked_from: z.string().optional(),
  created_at: z.string(),
  updated_at: z.string(),
});

const branch = z.object({
  chain_id: z.string(),
  branch: z.int().describe('Its number within the chain, as `chain.get` takes it.'),
  cause: z.enum(['create', 'fork', 'rollback', 'resample', 'sync']),
  current: z.boolean().describe('False for a branch that is kept for audit.'),
  parent: z
    .object({ chain_id: z.string(), branch: z.int() })
    .nullable()
    .describe('Null for a root, and when the parent chain was deleted.'),
  from_id: z.string().nullable().describe('The last object that it shares with its parent.'),
  shared: z.int().describe('How many objects it shares with its parent.'),
  head,
  length: z.int().describe('Objects from the root to its head.'),
  ...filtering,
  statuses: z.partialRecord(z.enum(STATUSES), z.int()).describe('Counts of its own objects.'),
  created_at: z.string(),
});

export const chainMethods = {
  'chain.create': {
    summary: 'Creates an empty chain.',
    permission: 'write_chains',
    repeatable: false,
    params: inChain.extend({
      chain_id: idSchema.optional().describe('Its name. Default: a random one.'),
      metadata: chainMetadata,
    }),
    result: named,
  },
  'chain.append': {
    summary: 'Adds messages to the end of a chain, all or none.',
    permission: 'write_chains',
    repeatable: false,
    params: inChain.extend({
      messages,
      ...produced,
      ...systemPrompts,
      parent_id: idSchema
        .optional()
        .describe('Refuse with `stale_parent` unless this is the head.'),
      create: z.boolean().optional().describe('Create the chain if it does not exist.'),
      ...settings,
    }),
    result: added,
  },
  'chain.sync': {
    summary:
      'Takes a whole conversation, and stores what is new. It creates the chain, and branches where the two differ.',
    permission: 'write_chains',
    repeatable: true,
    params: inChain.extend({ messages, format, model: produced.model, ...systemPrompts }),
    result: added.extend({ ids: z.array(z.string()).describe('The new objects only.') }),
  },
  'chain.get': {
    summary: "Returns a chain's objects, root first.",
    permission: 'read_chains',
    repeatable: true,
    mayReturnMuch: () => true,
    params: inChain.extend({
      id: idSchema.optional().describe('Trace from the root to this object, on any branch.'),
      branch: z.int().min(0).optional().describe('A branch from `chain.tree`.'),
      limit: z
        .int()
        .min(1)
        .default(1000)
        .describe('The most objects on a page, which also ends at 10,000 or about 32 MiB.'),
      cursor,
      latest: z.boolean().optional().describe('Start with the last page, and page backwards.'),
    }),
    result: z.object({
      objects: z.array(contextObjectSchema),
      head,
      length: z.int(),
      metadata: jsonObjectSchema,
      cursor: nextCursor,
    }),
  },
  'chain.update': {
    summary: 'Changes one object, in this chain alone.',
    permission: 'write_chains',
    repeatable: true,
    mayReturnMuch: () => true,
    params: inChain.extend({
      id: idSchema.describe('Which object.'),
      content: contentSchema
        .optional()
        .describe("Its new content, which replaces its reasoning and its provider's fields too."),
      action: z
        .enum(['hide', 'restore', 'lock', 'unlock'])
        .optional()
        .describe(
          'In place of `status`. Restoring and unlocking bring back the earlier status. A hidden object cannot be locked, nor a locked one hidden.',
        ),
      ...settings,
    }),
    result: contextObjectSchema,
  },
  'chain.fork': {
    summary: 'Starts a chain that inherits this one, or one view of it.',
    permission: 'write_chains',
    repeatable: false,
    params: inChain.extend({
      at: idSchema.optional().describe('The last object to inherit. Default: the head.'),
      new_chain_id: idSchema.optional().describe("The fork's name. Default: a random one."),
      metadata: chainMetadata,
      ...viewParams.omit({ to: true }).shape,
    }),
    result: named,
  },
  'chain.rollback': {
    summary: 'Moves the head to an earlier object. What followed it is kept as a branch.',
    permission: 'write_chains',
    repeatable: false,
    params: inChain.extend({
      to: idSchema.describe('The new head, which may be on an old branch.'),
    }),
    result: z.object({ head }),
  },
  'chain.resample': {
    summary: 'Replaces a sampled object on a new branch. The old branch is kept.',
    permission: 'write_chains',
    repeatable: false,
    params: inChain.extend({
      id: idSchema.describe('The sampled object.'),
      message: z
        .union([jsonObjectSchema, listOf(z.unknown(), 10_000)])
        .describe(
          "The message that takes its place. It keeps the old one's `audience` and `model` unless it names its own.",
        ),
      ...produced,
    }),
    result: added,
  },
  'chain.inject': {
    summary: "Copies another chain's objects to the end of this one, and records their origin.",
    permission: 'write_chains',
    repeatable: false,
    params: inChain.extend({
      from_chain_id: idSchema.describe('The chain that holds them.'),
      ids: listOf(idSchema, 1000, { min: 1 }).describe(
        "Which objects. A tool call and its results come together, and a locked object's copy is `readonly`.",
      ),
      audience: settings.audience.describe('Who may see the copies. Default: as the originals.'),
      ...retry,
    }),
    result: added,
  },
  'chain.render': {
    summary: "Returns one model's view of a chain as a valid request that fits its window.",
    permission: 'read_chains',
    repeatable: true,
    mayReturnMuch: ({ max_tokens = Infinity }) => Number(max_tokens) > 250_000,
    params: inChain.extend({ format, ...viewParams.shape, ...windowParams.shape }),
    result: windowResult,
  },
  'chain.summarize': {
    summary: 'Stores a summary, which stands for a range in windows that cannot hold it.',
    permission: 'write_chains',
    repeatable: true,
    params: inChain.extend({
      from: idSchema.optional().describe('The first object that it covers. Default: the root.'),
      to: idSchema.describe('The last object that it covers.'),
      text: z
        .string()
        .regex(/\S/, 'A summary cannot be blank.')
        .max(100_000)
        .describe('It replaces an earlier summary of the same range.'),
    }),
    result: z.object({
      from: z.string(),
      to: z.string().describe('The range is widened to whole steps.'),
      tokens: z.int(),
    }),
  },
  'chain.erase': {
    summary: "Destroys an object's content in every fork, and in every injected copy.",
    permission: 'erase_chains',
    repeatable: true,
    params: inChain.extend({ id: idSchema.describe('Which object.') }),
    result: z.object({
      id: z.string(),
      copies: z.int().describe('Copies erased too: injected, or synced onto another branch.'),
    }),
  },
  'chain.list': {
    summary: "Lists a scope's chains, newest first.",
    permission: 'read_chains',
    repeatable: true,
    mayReturnMuch: () => true,
    params: z.strictObject({
      scope_id: scopeIdSchema,
      limit: z
        .int()
        .min(1)
        .max(1000)
        .default(100)
        .describe('The most chains on a page, which also ends at about 4 MiB.'),
      cursor,
    }),
    result: z.object({ chains: z.array(summary), cursor: nextCursor }),
  },
  'chain.tree': {
    summary: "Returns every branch of a chain's family: forks, rollbacks and resamples.",
    permission: 'read_chains',
    repeatable: true,
    mayReturnMuch: () => true,
    params: inChain,
    result: z.object({ branches: z.array(branch).describe('Parents come before children.') }),
  },
  'chain.delete': {
    summary: 'Deletes a chain, and the objects that no other chain can read.',
    permission: 'write_chains',
    repeatable: false,
    params: inChain,
    result: z.object({ chain_id: z.string(), collected: z.int().describe('Objects destroyed.') }),
  },
} satisfies Record<string, MethodSpec>;

export type ChainParams<Name extends keyof typeof chainMethods> = z.output<
  (typeof chainMethods)[Name]['params']
>;
export type ChainSummary = z.output<typeof summary>;
export type BranchSummary = z.output<typeof branch>;

export interface ChainStore {
  create(chain: ChainName, metadata: JsonObject, deadline: Deadline): Promise<void>;
  /** The job runs again if an object that it read is edited meanwhile. */
  read<T>(chain: ChainName, job: (reader: ChainReader) => Promise<T>): Promise<T>;
  /** One durable transaction. The job may await nothing but the writer. */
  write<T>(
    chain: ChainName,
    options: WriteOptions,
    job: (writer: ChainWriter) => Promise<T>,
  ): Promise<T>;
  /**
   * As `write`, but jobs may share a transaction. So one that refuses must have written nothing,
   * and a job runs again if another's deadline undid the transaction.
   */
  writeTogether<T>(
    chain: ChainName,
    deadline: Deadline,
    job: (writer: ChainWriter) => Promise<T>,
  ): Promise<T>;
  /** Destroys every version of these objects, and their injected copies, whose number it returns. */
  erase(chain: ChainName, objects: Place[], deadline: Deadline): Promise<number>;
  /** Erases the copies of those objects that were erased while they were being copied. */
  repeatErasures(sources: Place[]): Promise<void>;
  /** Returns how many objects were destroyed with it. */
  delete(chain: ChainName, deadline: Deadline): Promise<number>;
  list(
    scope: Scope,
    limit: number,
    cursor: string | undefined,
  ): Promise<{ chains: { summary: ChainSummary; cursor: string }[]; hasMore: boolean }>;
  /** The tenant's scopes that have chains, by name. */
  scopes(
    tenant: string,
    limit: number,
    after: string | undefined,
  ): Promise<{ scope_id: string; chains: number }[]>;
  /** It changes whenever this chain or another of its family does. */
  version(chain: ChainName): Promise<string>;
  findPrefixes(scope: Scope, digests: string[]): Promise<KnownPrefix[]>;
  tree(chain: ChainName): Promise<BranchSummary[]>;
  /** Ends its work in the background. Call it before the store under it is closed. */
  close(): Promise<void>;
}
