import { maxHeaderSize, STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import { HintgateError } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { newRequestId } from '@hintgate/doors/methods/exchange';
import { errorReply } from '@hintgate/doors/rpc/json-rpc';

/** Time for the client to finish sending and read the reply. Closing sooner would reset it. */
export const LINGER_MS = 5000;

function faultOf(code: string): [status: number, reason: string, message: string] {
  if (code === 'HPE_HEADER_OVERFLOW') {
    const message = `The headers are larger than ${maxHeaderSize / 1024} KB. Send a long X-Context-Hint as the param "context_hint".`;
    return [431, 'headers_too_large', message];
  }
  if (code === 'ERR_HTTP_REQUEST_TIMEOUT')
    return [408, 'request_timeout', 'The request took too long to arrive. Send it again.'];
  return [400, 'invalid_http', 'This is not valid HTTP. Requests go to POST /mcp, without TLS.'];
}

/** Answers what Node's HTTP parser refused, and so never became a request. */
export function refuseUnreadable(
  gateway: Gateway,
  { code }: { code: string },
  socket: Socket,
): void {
  if (socket.writableEnded) return;
  if (code === 'ECONNRESET' || !socket.writable) return void socket.destroy();
  const [status, reason, message] = faultOf(code);
  const error = new HintgateError('request', reason, message);
  const id = newRequestId();
  if (status === 431) gateway.invoker.refuse(id, 'jsonrpc', undefined, error);
  const body = Buffer.concat(errorReply(null, error, id).parts).toString();
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'connection: close',
    'content-type: application/json; charset=utf-8',
    `content-length: ${Buffer.byteLength(body)}`,
    `x-request-id: ${id}`,
  ];
  socket.end(`${head.join('\r\n')}\r\n\r\n${body}`);
  setTimeout(() => socket.destroy(), LINGER_MS).unref();
}
