import { DEFAULTS, nameSchema, type SourceInfo } from '@hintgate/protocol';
import * as z from 'zod';
import { isLoopback } from './loopback';
import { RATE_FORM } from '@hintgate/protocol/rate';

export const labelSchema = z
  .union([nameSchema.regex(/^[^\p{Cc}\p{Cs}]*$/u, 'expected no control characters'), z.int()])
  .transform(String);

/** A list whose entries were all commented out is null in YAML. It must not come to mean "all". */
const patterns = z
  .union([z.array(labelSchema), labelSchema, z.null()])
  .transform((given) => (given === null ? [] : [given].flat()));

const level = z.enum(['none', 'read', 'write']);

const rate = z.string().regex(RATE_FORM, 'expected a rate such as 20/s, 600/min or 10000/day');

const grantFields = {
  tenant: labelSchema
    .default(DEFAULTS.tenant)
    .describe('Whose chains, documents, knowledge and history it shares. Default: "default".'),
  sources: patterns
    .default(['*'])
    .describe(
      'The sources that it may read. * stands for any text, and an empty list grants nothing. Default: all.',
    ),
  scopes: patterns
    .default(['*'])
    .describe(
      'The scopes that it may use. * stands for any text. A request that names no scope uses "default". Default: all.',
    ),
  providers: patterns.default([]).describe('The model providers that it may call. Default: none.'),
  readonly: z.boolean().default(false).describe('Whether it may only read chains and documents.'),
  chains: level
    .optional()
    .describe('Its access to chains. Default: write, or read if it is readonly.'),
  documents: level
    .optional()
    .describe(
      'Its access to stored documents. With write it may also propose knowledge and delete history. Default: write, or read if it is readonly.',
    ),
  admin: z
    .boolean()
    .default(false)
    .describe(
      "Whether it may read its tenant's audit log and recent requests, unlock and erase objects of chains that it may write and, with all scopes, review knowledge.",
    ),
  rate_limit: rate.optional().describe('Such as 600/min. It replaces limits.rate.'),
};

export const keyGrants = z
  .strictObject({
    name: labelSchema.describe('Who uses it, as the audit log will say.'),
    ...grantFields,
  })
  .refine(
    ({ readonly, chains, documents }) => !readonly || ![chains, documents].includes('write'),
    {
      path: ['readonly'],
      message: 'a key cannot be readonly and have write access. Remove one of them',
    },
  );

export const configuredKey = keyGrants.safeExtend({
  key: z
    .string()
    .trim()
    .min(1, 'the key is empty. Set it, or the environment variable that it names')
    .regex(/^[ -~]*$/, 'a key travels in a header, so it takes only printable ASCII')
    .describe('A long random secret, best taken from the environment: "${CI_KEY}".'),
});

const tokenRule = z
  .strictObject({
    claim: z.string().optional().describe('Such as scope, groups or realm_access.roles.'),
    has: z
      .union([z.string(), z.number(), z.boolean()])
      .optional()
      .describe('What that claim must be or hold. Without both, every token matches.'),
    sources: patterns.default([]).describe('The sources that it may read. Default: none.'),
    scopes: patterns
      .default([DEFAULTS.scope])
      .describe(
        'The scopes in which this grant holds. {sub} stands for the claim "sub". Default: the scope "default".',
      ),
    providers: patterns
      .default([])
      .describe('The model providers that it may call. Default: none.'),
    chains: level.default('none').describe('Its access to chains.'),
    documents: level.default('none').describe('Its access to stored documents.'),
    admin: z.boolean().default(false).describe('As for a key, within these scopes.'),
  })
  .refine(({ claim, has }) => (claim === undefined) === (has === undefined), {
    message: 'give both "claim" and "has", or neither for a grant to every token',
  });

const httpUrl = z.url({ protocol: /^https?$/, abort: true });

const jwtSettings = z
  .strictObject({
    issuer: z.string().min(1).describe('The "iss" of every token.'),
    audience: z
      .union([z.string().min(1), z.array(z.string().min(1)).min(1)])
      .transform((given) => [given].flat())
      .describe('The "aud" that names this gateway, or the "client_id" of tokens that have none.'),
    scopes_supported: z
      .array(z.string().min(1))
      .optional()
      .describe('The scopes that MCP clients ask for. Default: those in "grants".'),
    jwks_url: httpUrl
      .refine((url) => /^https:/i.test(url) || isLoopback(new URL(url).hostname), {
        message: 'expected https://, since whoever can change these keys can sign in',
      })
      .describe("The https:// URL of the issuer's signing keys."),
    resource: httpUrl.optional().describe('The public URL of /mcp, when behind a proxy.'),
    tenant: labelSchema
      .optional()
      .describe('The tenant of every token. Without it or tenant_claim, that is "default".'),
    tenant_claim: z.string().min(1).optional().describe('The claim that names the tenant.'),
    rate_limit: rate.optional().describe('For each subject. It replaces limits.rate.'),
    grants: z.array(tokenRule).default([]).describe('A token gets every grant that it matches.'),
  })
  .refine((jwt) => jwt.tenant === undefined || jwt.tenant_claim === undefined, {
    message: 'give "tenant" or "tenant_claim", not both',
  });

export const accessSettings = {
  keys: z
    .array(configuredKey)
    .refine((keys) => new Set(keys.map(({ key }) => key)).size === keys.length, {
      message: 'two entries have the same key. Give each its own',
    })
    .default([])
    .describe('API keys, sent as "Authorization: Bearer KEY".'),
  jwt: jwtSettings.optional().describe("Accepts tokens from the team's identity provider."),
  limits: z
    .strictObject({
      rate: rate
        .optional()
        .describe(
          'Calls for each caller that has no rate_limit of its own, such as 20/s, 600/min, 5000/h or 10000/day. Default: no limit.',
        ),
      in_flight: z
        .int()
        .min(1)
        .default(20_000)
        .describe(
          'The most calls that a gateway runs at once. One caller gets at most 80% of them, and less when others are busy.',
        ),
    })
    .prefault({})
    .describe('How much callers may ask for.'),
  audit: z
    .strictObject({
      days: z.number().positive().default(90).describe('How long entries are kept.'),
      max_mb: z
        .number()
        .positive()
        .default(256)
        .describe(
          'The size of the whole log. When it is full, the largest tenant loses its oldest entries.',
        ),
    })
    .prefault({})
    .describe('How much of the audit log is kept.'),
};

export type KeyGrants = z.output<typeof keyGrants>;
export type JwtSettings = z.output<typeof jwtSettings>;
export type AccessSettings = z.output<z.ZodObject<typeof accessSettings>>;

/** What this library needs of the config. */
export interface AccessConfig extends AccessSettings {
  sources: { info: SourceInfo }[];
}
