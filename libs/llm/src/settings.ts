import { LIMITS } from '@hintgate/protocol';
import * as z from 'zod';

export const providerSettings = z.strictObject({
  format: z.enum(['openai', 'anthropic']).describe('openai serves both chat and Responses.'),
  url: z
    .url({ protocol: /^https?$/, abort: true, error: 'expected an http:// or https:// URL' })
    .refine((url) => !new URL(url).username && !new URL(url).password, {
      message: 'a URL cannot hold a name or password. Give the secret as "key"',
    })
    .describe("What the provider's own SDK takes as its base URL."),
  key: z
    .string()
    .trim()
    .regex(/^[ -~]*$/, 'a key travels in a header, so it takes only printable ASCII')
    .optional()
    .describe("The provider's key. A local server may need none."),
  max_tokens: z
    .int()
    .min(1)
    .max(LIMITS.maxTokens)
    .optional()
    .describe(
      'The window that every call is fitted to, with its tools and its reply. Without it, nothing is cut.',
    ),
  timeout_ms: z
    .int()
    .min(1)
    .max(3_600_000)
    .default(600_000)
    .describe('How long a call may go on with no byte moving.'),
});

export const providersSettings = z
  .record(
    z.string().regex(/^\w[\w.-]{0,63}$/, 'a name takes only letters, digits, "_", "." and "-"'),
    providerSettings,
  )
  .default({})
  .describe('The model providers that /llm/NAME reaches.');

export type Provider = z.output<typeof providerSettings>;
