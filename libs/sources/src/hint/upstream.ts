import { HintgateError } from '@hintgate/protocol';
import * as z from 'zod';
import { RESULT_BYTES, resultTooLarge } from '../result';
import { PLACEHOLDER, placeholdersIn } from './params';

const MAX_REDIRECTS = 5;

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

/** The upstream's body is left out: error pages often repeat the request, credentials and all. */
export function statusFault(source: string, status: number): HintgateError {
  const message = `Source "${source}" answered HTTP ${status}.`;
  const details = { source, status };
  if ([502, 503, 504].includes(status))
    return new HintgateError('unavailable', 'source_unavailable', message, details);
  if (status >= 500 || status === 429 || status === 401) {
    const advice = status === 401 ? 'Check the credentials in its "headers".' : 'Try again later.';
    return new HintgateError('failed', 'source_failed', `${message} ${advice}`, details);
  }
  // What one caller's params bring about must not cut the source off for the others.
  const advice = status === 403 ? 'and what its credentials may read' : 'and its url';
  return new HintgateError(
    'not_found',
    'upstream_refused',
    `${message} Check its params, ${advice}.`,
    details,
  );
}

/** The URL is left out of the message, since it may hold a secret. */
export function unreachable(
  source: string,
  error: unknown,
  advice = 'Check its url, and that the server is running.',
): HintgateError {
  if (error instanceof HintgateError) return error;
  const { cause, code } = error as { cause?: { code?: string }; code?: string };
  const why = cause?.code ?? code ?? 'the connection failed';
  return new HintgateError(
    'unavailable',
    'source_unavailable',
    `Source "${source}" cannot be reached (${why}). ${advice}`,
    { source },
  );
}

function capped(response: Response): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes <= RESULT_BYTES) return controller.enqueue(chunk);
      controller.error(resultTooLarge());
    },
  });
  return response.body ? new Response(response.body.pipeThrough(counter), response) : response;
}

/** `fetch` that follows redirects only within the origin, and whose body fails past the size cap. */
export async function fetchWithinOrigin(start: URL, init: RequestInit): Promise<Response> {
  let url = start;
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    const response = await fetch(url, { ...init, redirect: 'manual' });
    const location =
      response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!location) return capped(response);
    await response.body?.cancel();
    url = new URL(location, url);
    if (url.origin !== start.origin) {
      throw new HintgateError(
        'forbidden',
        'foreign_redirect',
        'The source redirects to another origin, which is not followed. Check its url and credentials.',
      );
    }
  }
  throw new HintgateError(
    'failed',
    'redirect_loop',
    `The source redirects more than ${MAX_REDIRECTS} times.`,
  );
}
