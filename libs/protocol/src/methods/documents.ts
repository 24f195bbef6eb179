import * as z from 'zod';
import type { Deadline } from '../deadline';
import type { Scope } from '../caller';
import type { JsonObject } from '../json';
import { listOf, nameSchema, scopeIdSchema, type MethodSpec } from '../method';
import type { FeedDocument } from '../source';

export const DOCUMENT_LIMITS = {
  /** In one put, one delete, or one request's `items`. */
  count: 10_000,
  idChars: 512,
  titleChars: 2000,
  textChars: 5_000_000,
  metadataChars: 16_000,
  weights: 100,
  filterChars: 16_000,
} as const;

const { count, idChars, titleChars, textChars, metadataChars, filterChars } = DOCUMENT_LIMITS;

const objectWithin = (chars: number): z.ZodType<JsonObject, JsonObject> =>
  z
    .record(z.string(), z.unknown())
    .refine(
      (value) => JSON.stringify(value).length <= chars,
      `expected at most ${chars} characters as JSON`,
    ) as z.ZodType<JsonObject, JsonObject>;

const documentId = z
  .union([z.string().min(1).max(idChars), z.int()])
  .describe('Unique within the scope. A number stands for its digits.');

const documentSchema = z.strictObject({
  id: documentId,
  title: z.string().max(titleChars).nullish(),
  text: z.string().max(textChars, `expected at most ${textChars} characters; split the document`),
  type: nameSchema.nullish().describe('What `weights` names it by.'),
  metadata: objectWithin(metadataChars).nullish().describe('What `filter` matches.'),
});

export type DocumentParam = z.output<typeof documentSchema>;

const inBatches = { remedy: 'send the rest in further calls' };

/** As other search engines write them. Read as fields, they would silently match nothing. */
const OPERATOR = /[{,]"\$(eq|ne|gte?|lte?|n?in|and|or|not|exists|regex|contains)":/;

/** The params of the `search` hint. */
export const searchParams = {
  weights: z
    .record(z.string(), z.number().min(0).max(1_000_000))
    .refine(
      (weights) => Object.keys(weights).length <= DOCUMENT_LIMITS.weights,
      `expected at most ${DOCUMENT_LIMITS.weights} types`,
    )
    .optional()
    .describe(
      '`search`: a factor for each document type, or for a source by name. Others have 1, and 0 leaves a type out.',
    ),
  filter: objectWithin(filterChars)
    .refine((filter) => Object.keys(filter).length <= 100, 'expected at most 100 fields')
    .refine(
      (filter) => !OPERATOR.test(JSON.stringify(filter)),
      'expected values, not operators such as $in or $gte; list the values to keep, as in {"version": [3, 4]}',
    )
    .optional()
    .describe(
      '`search`: fields of metadata, or `type`, that must all match. An array on either side stands for any of its values, `4` matches `"4"`, and `owner.team` names a nested field. A stored document that lacks the field counts as `null`, and an item that lacks it stays.',
    ),
  items: listOf(documentSchema, count)
    .optional()
    .describe('`search`: documents that exist for this request alone.'),
};

export const documentMethods = {
  'documents.put': {
    summary: 'Stores documents for the `search` hint, replacing those with the same ids.',
    permission: 'write_documents',
    repeatable: true,
    params: z.strictObject({
      scope_id: scopeIdSchema,
      documents: listOf(documentSchema, count, inBatches),
    }),
    result: z.object({ stored: z.int().describe('How many different ids were given.') }),
  },
  'documents.delete': {
    summary: 'Deletes documents. An id that is not stored is no error.',
    permission: 'write_documents',
    repeatable: true,
    params: z.strictObject({
      scope_id: scopeIdSchema,
      ids: listOf(documentId, count, inBatches),
    }),
    result: z.object({ deleted: z.int().describe('How many of them were stored.') }),
  },
} satisfies Record<string, MethodSpec>;

/** Where a collection stands. A collection is one scope's documents. */
export interface CollectionHead {
  /** That of the latest change; 0 before the first. */
  position: number;
  /** The sum of the stored documents' positions, by which a follower proves that it holds the same. */
  checksum: string;
}

export interface DocumentChange {
  /** Stands for the document from its first put to its deletion. */
  serial: number;
  position: number;
  /** The document as JSON, or null once it is deleted. */
  body: string | null;
}

export interface DocumentStore {
  collectionOf(scope: Scope): string;
  put(collection: string, documents: FeedDocument[], deadline?: Deadline): Promise<number>;
  delete(collection: string, ids: string[], deadline?: Deadline): Promise<number>;
  head(collection: string): Promise<CollectionHead>;
  /** The next page after `position`, with the head as it was at the same moment. */
  changes(
    collection: string,
    position: number,
  ): Promise<{ changes: DocumentChange[]; head: CollectionHead }>;
  /** The collections written since a time, in milliseconds since the epoch. */
  changedSince(time: number): Promise<(CollectionHead & { collection: string })[]>;
}
