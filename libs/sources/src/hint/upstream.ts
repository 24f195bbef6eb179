import { HintgateError } from '@hintgate/protocol';
import { z } from 'zod';
import { RESULT_BYTES, resultTooLarge } from '../perform';
import { PLACEHOLDER, placeholdersIn } from './params';

const REDIRECTS = 5;
const SECRET_NAME = /auth|key|token|secret|cookie|passw|sig/i;

export const headersSetting = z
  .record(
    z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/),
    z
      .string()
      .trim()
      .regex(/^[\t\x20-\x7e]*$/, 'a header takes plain ASCII on one line'),
  )
  .default({})
  .describe('Sent with each request. Take secrets from the environment: "Bearer ${TOKEN}".');

export const urlSetting = z
  .string()
  .refine(
    (url) => /^https?:\/\//i.test(url) && URL.canParse(url.replace(PLACEHOLDER, '1')),
    'expected an http:// or https:// URL',
  )
  .refine(
    (url) => placeholdersIn(url.split(/[/?]/)[2] ?? '').length === 0,
    'a {param} may stand in the path or the query, but not in the host',
  )
  .refine(
    (url) => !(url.split(/[/?]/)[2] ?? '').includes('@'),
    'give credentials in an Authorization header under "headers"',
  );

/** Removes this source's own secrets from what its upstream says, in case it echoes them. */
export function secretRemover(named: Record<string, string>, url = ''): (text: string) => string {
  const secrets = [...Object.entries(named), ...new URLSearchParams(url.split('?')[1])]
    .filter(([name, value]) => SECRET_NAME.test(name) && placeholdersIn(value).length === 0)
    .map(([, value]) => value.split(' ').at(-1) ?? '')
    .filter((secret) => secret.length >= 8);
  return (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
}

/** The URL is left out of the message, since it may hold a secret. */
export function unreachable(source: string, error: unknown): HintgateError {
  const { cause, code } = error as { cause?: { code?: string }; code?: string };
  const why = cause?.code ?? code ?? 'the connection failed';
  return new HintgateError(
    'unavailable',
    'source_unavailable',
    `Source "${source}" cannot be reached (${why}).`,
    { source },
  );
}

function capped(response: Response, onTooLarge?: () => void): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes <= RESULT_BYTES) return controller.enqueue(chunk);
      onTooLarge?.();
      controller.error(resultTooLarge());
    },
  });
  return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
}

/** `fetch` that follows redirects only within the origin, and whose body fails past the size cap. */
export async function fetchWithinOrigin(
  start: URL,
  init: RequestInit,
  onTooLarge?: () => void,
): Promise<Response> {
  let url = start;
  for (let hops = 0; hops <= REDIRECTS; hops++) {
    const response = await fetch(url, { ...init, redirect: 'manual' });
    const location =
      response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return capped(response, onTooLarge);
    await response.body?.cancel();
    url = new URL(location, url);
    if (url.origin !== start.origin) {
      throw new HintgateError(
        'forbidden',
        'foreign_redirect',
        'The source redirects to another origin, which is not followed.',
      );
    }
  }
  throw new HintgateError(
    'failed',
    'redirect_loop',
    `The source redirects more than ${REDIRECTS} times.`,
  );
}
