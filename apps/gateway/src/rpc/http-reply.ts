import { Readable } from 'node:stream';
import type { ReadableStream } from 'node:stream/web';
import type { HintgateError } from '@hintgate/protocol';
import type { RpcReply } from '@hintgate/doors/rpc/json-rpc';
import type { FastifyReply } from 'fastify';

/** A client that takes none of its reply for this long is cut off. */
const UNREAD_MS = 30_000;

/** A longer reply is sent as the client takes it, and so shows whether the client still reads. */
const PART_BYTES = 256 * 1024;

const STATUS_OF_REASON: Record<string, number> = {
  body_too_large: 413,
  foreign_host: 403,
  foreign_origin: 403,
  jwks_unavailable: 503,
  not_found: 404,
  rate_limited: 429,
  store_unavailable: 503,
};

/** An error of the method itself travels in a 200, as JSON-RPC clients expect. */
function statusOf({ kind, reason }: HintgateError): number {
  const status = STATUS_OF_REASON[reason];
  if (status) return status;
  if (kind === 'unauthenticated') return 401;
  if (kind === 'busy') return 503;
  return kind === 'parse' ? 400 : 200;
}

function cutOffIfUnread(reply: FastifyReply): NodeJS.Timeout {
  const { socket } = reply.request.raw;
  const cutOff = setTimeout(() => socket.destroy(), UNREAD_MS).unref();
  reply.raw.once('close', () => clearTimeout(cutOff));
  return cutOff;
}

function sendParts(reply: FastifyReply, parts: Buffer[]): void {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (length <= PART_BYTES) {
    reply.send(Buffer.concat(parts));
    if (!reply.raw.writableFinished) cutOffIfUnread(reply);
    return;
  }
  const cutOff = cutOffIfUnread(reply);
  function* slices(): Generator<Buffer> {
    for (const part of parts) {
      for (let start = 0; start < part.length; start += PART_BYTES) {
        cutOff.refresh();
        yield part.subarray(start, start + PART_BYTES);
      }
    }
  }
  reply.header('content-length', length).send(Readable.from(slices(), { highWaterMark: 1 }));
}

export function sendRpc(reply: FastifyReply, { parts, error }: RpcReply): void {
  if (error) {
    reply.status(statusOf(error));
    const wait = error.kind === 'busy' ? Number(error.details.retry_after_ms ?? 1000) : 0;
    if (wait > 0) reply.header('retry-after', Math.ceil(wait / 1000));
  }
  reply
    .header('content-type', 'application/json; charset=utf-8')
    .header('x-request-id', reply.request.id);
  sendParts(reply, parts);
}

/** Sends what the MCP SDK answered. */
export async function sendResponse(reply: FastifyReply, response: Response): Promise<void> {
  const { status, headers, body } = response;
  reply
    .status(status)
    .headers(Object.fromEntries(headers))
    .header('x-request-id', reply.request.id);
  if (!body) reply.send();
  else if (headers.get('content-type')?.startsWith('text/event-stream'))
    reply.send(Readable.fromWeb(body as ReadableStream));
  else sendParts(reply, [Buffer.from(await response.arrayBuffer())]);
}

/** A reply that waits behind another on its connection is never told when that connection closes. */
export function whenOver(reply: FastifyReply, listener: () => void): void {
  const { socket } = reply.request.raw;
  if (socket.destroyed) return listener();
  if (reply.raw.socket) return void reply.raw.on('close', listener);
  const end = (): void => {
    socket.off('close', end);
    reply.raw.off('finish', end);
    listener();
  };
  socket.on('close', end);
  reply.raw.on('finish', end);
}
