import * as z from 'zod';

const folder = z.strictObject({
  path: z.string().min(1).describe("A folder with the local model's files. Nothing is downloaded."),
});

const endpoint = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, abort: true, error: 'expected an http:// or https:// URL' })
    .refine((url) => !new URL(url).username && !new URL(url).password, {
      message: 'a URL cannot hold a name or password. Give the secret as "key"',
    })
    .describe("An OpenAI-compatible API's base URL, or that of its /embeddings."),
  model: z.string().trim().min(1).describe('The name of the model at that endpoint.'),
  key: z
    .string()
    .trim()
    .regex(/^[ -~]*$/, 'a key travels in a header, so it takes only printable ASCII')
    .optional()
    .describe("The endpoint's key. A local server may need none."),
  timeout_ms: z
    .int()
    .min(1)
    .max(10_000)
    .default(750)
    .describe("How long a request waits for its question's vector."),
});

export const embeddingsSettings = z
  .union([
    z.string().refine((word) => word === 'local', 'expected "local", {url, model} or {path}'),
    endpoint,
    folder,
  ])
  .optional()
  .describe(
    'Ranks by meaning as well as words. "local" runs a small model in this process, {path} the same from a folder, and {url, model} calls an endpoint. Read at start.',
  );

export type EndpointSettings = z.output<typeof endpoint>;
export type EmbeddingsSettings = NonNullable<z.output<typeof embeddingsSettings>>;
