import type { IncomingMessage } from 'node:http';
import { bodyTextOf, bodyTooLarge, BodyText } from '@hintgate/doors/rpc/parse-body';
import { HintgateError, LIMITS } from '@hintgate/protocol';

/** The text of a body, whatever its Content-Type says: curl's own default is a form. */
export async function readBody(request: IncomingMessage): Promise<string> {
  const length = Number(request.headers['content-length']);
  if (length > LIMITS.bodyBytes) throw bodyTooLarge();
  // A short body has mostly arrived with its headers, and then needs no listeners.
  if (length > 0 && request.readableLength === length && !request.destroyed) {
    const bytes = request.read() as Buffer;
    request.resume();
    return bodyTextOf(bytes);
  }
  const body = new BodyText();
  await new Promise<void>((resolve, reject) => {
    const cutShort = (): void =>
      reject(new HintgateError('parse', 'parse_error', 'The body did not arrive in full.'));
    if (request.destroyed) cutShort();
    request.on('end', resolve).on('error', cutShort);
    request.on('data', (chunk: Buffer) => {
      body.add(chunk);
      if (body.isTooLarge) resolve();
    });
  });
  return body.text();
}
