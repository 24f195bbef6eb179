import type { Gateway } from '@hintgate/runtime/gateway';
import type { Exchange } from '@hintgate/runtime/methods/invoker';
import { answerRpc } from '@hintgate/runtime/rpc/json-rpc';
import { parseBody } from '@hintgate/runtime/rpc/parse-body';
import { Controller, HttpCode, Inject, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GATEWAY } from './gateway.token';
import { sendRpc } from './http-reply';

@Controller()
export class RpcController {
  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {}

  @Post('mcp')
  @HttpCode(200)
  async post(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { headers } = request;
    const identity = this.gateway.access.identify(headers.authorization);
    const exchange: Exchange = {
      id: request.id,
      door: 'jsonrpc',
      caller: identity instanceof Promise ? await identity : identity,
      traceparent: headers.traceparent as string | undefined,
      deadlines: [],
    };
    const body = parseBody((request.body as string | undefined) ?? '');
    reply.raw.on('close', () => {
      if (!reply.raw.writableEnded) for (const deadline of exchange.deadlines) deadline.abort();
    });
    const hints = headers['x-context-hint'] as string | undefined;
    sendRpc(reply, await answerRpc(this.gateway.invoker, body, exchange, hints));
  }
}
