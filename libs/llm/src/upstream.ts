import * as http from 'node:http';
import * as https from 'node:https';
import { HintgateError, type Deadline } from '@hintgate/protocol';
import { Redactor } from './redact';
import type { Provider } from './settings';

/** No credential is among these, nor anything that chooses whose account pays. */
const SENT_ON =
  /^(accept|user-agent|anthropic-(version|beta)|openai-beta|x-stainless-.+|x-app|originator|session[-_]id|http-referer|x-title)$/;

const SENT_BACK =
  /^(content-type|cache-control|retry-after(-ms)?|x-should-retry|(x-|anthropic-.*)ratelimit-.+|anthropic-priority-.+|(x-)?request-id|openai-(model|processing-ms|version))$/;

export interface UpstreamRequest {
  url: URL;
  verb: string;
  /** The client's own. */
  headers: http.IncomingHttpHeaders;
  body: string | undefined;
}

/** A provider's reply, with its key taken out. */
export interface UpstreamReply {
  status: number;
  headers: Record<string, string>;
  chunks: AsyncIterable<Buffer>;
}

function headersFor({ format, key }: Provider, request: UpstreamRequest): http.OutgoingHttpHeaders {
  const given = Object.entries(request.headers).filter(([name]) => SENT_ON.test(name));
  return {
    ...Object.fromEntries(given),
    ...(key &&
      (format === 'anthropic' ? { 'x-api-key': key } : { authorization: `Bearer ${key}` })),
    ...(request.body !== undefined && { 'content-type': 'application/json' }),
    'accept-encoding': 'identity',
  };
}

/** Only the code of a network error is told, since its message names the provider's address. */
function faultOf(error: unknown, what: string): HintgateError {
  if (error instanceof HintgateError) return error;
  const { code = 'no cause given' } = error as NodeJS.ErrnoException;
  return new HintgateError('failed', 'provider_unreachable', `${what} (${code}).`);
}

function refusalOf({ statusCode = 0, headers }: http.IncomingMessage): HintgateError | undefined {
  if (statusCode >= 300 && statusCode < 400) {
    const message = `The provider answered with a redirect (${statusCode}), which is never followed. Correct its url in the config.`;
    return new HintgateError('failed', 'provider_redirected', message);
  }
  if ((headers['content-encoding'] ?? 'identity') === 'identity') return undefined;
  const message = 'The provider compressed its reply, though it was asked not to.';
  return new HintgateError('failed', 'provider_reply_unreadable', message);
}

function replyOf(
  response: http.IncomingMessage,
  { key }: Provider,
  ended: Deadline,
): UpstreamReply {
  const status = response.statusCode ?? 0;
  const redactor = new Redactor(key, status >= 400);
  const headers = Object.entries(response.headers)
    .filter(([name]) => SENT_BACK.test(name))
    .map(([name, value]) => [name, redactor.text(String(value))] as const);
  async function* chunks(): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of response) yield redactor.chunk(chunk as Buffer);
    } catch (error) {
      throw ended.reason ?? faultOf(error, "The provider's reply broke off");
    }
    yield redactor.rest();
  }
  return { status, headers: Object.fromEntries(headers), chunks: chunks() };
}

/** Sends the request once, and never again: it may cost money. Aborting `ended` cancels it. */
export function callProvider(
  provider: Provider,
  request: UpstreamRequest,
  ended: Deadline,
): Promise<UpstreamReply> {
  if (ended.reason) return Promise.reject(ended.reason);
  const { timeout_ms: timeout } = provider;
  const outgoing = (request.url.protocol === 'https:' ? https : http).request(request.url, {
    method: request.verb,
    headers: headersFor(provider, request),
    timeout,
  });
  outgoing.end(request.body);
  ended.onAbort((reason) => outgoing.destroy(reason));
  outgoing.on('timeout', () => {
    const message = `No byte of the provider's reply moved for ${timeout} ms.`;
    ended.abort(new HintgateError('timeout', 'provider_timeout', message));
  });
  return new Promise((resolve, reject) => {
    outgoing.on('error', (error) => reject(faultOf(error, 'The provider cannot be reached')));
    outgoing.on('response', (response) => {
      const refusal = refusalOf(response);
      if (refusal) reject(refusal);
      else resolve(replyOf(response, provider, ended));
    });
  });
}
