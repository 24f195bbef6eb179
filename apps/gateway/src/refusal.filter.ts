import { HintgateError, messageOf, type Logger } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { internalError } from '@hintgate/doors/methods/internal-error';
import { errorReply } from '@hintgate/doors/rpc/json-rpc';
import {
  Catch,
  HttpException,
  Inject,
  type ArgumentsHost,
  type ExceptionFilter,
} from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GATEWAY } from './gateway.token';
import { sendRpc } from './rpc/http-reply';
import { LINGER_MS } from './unreadable';

/** A client that is still sending would see a broken pipe, and not the refusal, if we closed now. */
export function discardBody({ raw }: FastifyRequest, reply: FastifyReply): void {
  reply.removeHeader('connection');
  const timer = setTimeout(() => raw.socket.destroy(), LINGER_MS).unref();
  raw.once('end', () => clearTimeout(timer)).resume();
}

export function errorOf(
  thrown: unknown,
  { id, is404 }: FastifyRequest,
  log: Logger,
): HintgateError {
  if (thrown instanceof HintgateError) return thrown;
  const status =
    thrown instanceof HttpException
      ? thrown.getStatus()
      : (thrown as { statusCode?: number }).statusCode;
  if (status === 404 || is404)
    return new HintgateError('not_found', 'not_found', 'Requests go to POST /mcp.');
  if (status !== undefined && status < 500)
    return new HintgateError('parse', 'parse_error', messageOf(thrown));
  return internalError(log, thrown, { request_id: id });
}

/**
 * Whatever stops a request before a method runs is answered as a JSON-RPC error, and recorded.
 * A door whose clients expect another shape puts a filter of its own on its controller.
 */
@Catch()
export class RefusalFilter implements ExceptionFilter {
  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<FastifyRequest>();
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const error = errorOf(thrown, request, this.gateway.log);
    if (error.reason !== 'not_found')
      this.gateway.invoker.refuse(request.id, 'jsonrpc', request.caller, error);
    if (error.kind === 'unauthenticated') {
      reply.header(
        'www-authenticate',
        this.gateway.access.challenge(`${request.protocol}://${request.host}`),
      );
    }
    if (!request.raw.complete) discardBody(request, reply);
    sendRpc(reply, errorReply(null, error, request.id));
  }
}
