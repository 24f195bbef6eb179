import { ModelDoor } from '@hintgate/llm/door';
import { errorReply } from '@hintgate/llm/errors';
import type { HintgateError } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { Catch, Inject, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GATEWAY } from '../gateway.token';
import { discardBody, errorOf } from '../refusal.filter';

export const doorUrlOf = ({ url }: FastifyRequest): string => url.slice('/llm/'.length);

export function sendError(door: ModelDoor, reply: FastifyReply, error: HintgateError): void {
  const { request } = reply;
  const { status, headers, body } = errorReply(
    door.formatOf(doorUrlOf(request)),
    error,
    request.id,
  );
  if (!request.raw.complete) discardBody(request, reply);
  reply.status(status).headers(headers).send(body);
}

/** What stops a request before the door has it, such as a wrong key, in the provider's shape. */
@Catch()
export class LlmRefusalFilter implements ExceptionFilter {
  constructor(
    @Inject(GATEWAY) private readonly gateway: Gateway,
    private readonly door: ModelDoor,
  ) {}

  catch(thrown: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const { request } = reply;
    const error = errorOf(thrown, request, this.gateway.log);
    this.gateway.invoker.refuse(request.id, 'llm', request.caller, error);
    sendError(this.door, reply, error);
  }
}
