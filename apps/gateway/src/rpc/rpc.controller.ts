import type { Caller, Door } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { McpHttpDoor } from '@hintgate/doors/mcp/http-door';
import { isMcp } from '@hintgate/doors/mcp/messages';
import { Public } from '@hintgate/doors/http/key.guard';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { answerRpc } from '@hintgate/doors/rpc/json-rpc';
import { parseBody } from '@hintgate/doors/rpc/parse-body';
import { Controller, Delete, Get, HttpCode, Inject, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GATEWAY } from '../gateway.token';
import { sendResponse, sendRpc, whenOver } from './http-reply';
import { readBody } from './read-body';

/** Node reads headers as Latin-1, and a hint may be named in any script. */
function hintHeaderOf({ headers }: FastifyRequest): string | undefined {
  const header = headers['x-context-hint'] as string | undefined;
  return header ? Buffer.from(header, 'latin1').toString() : undefined;
}

function doorOf(body: unknown, { headers }: FastifyRequest): Door {
  if (isMcp(body, headers)) return 'mcp';
  return headers['x-hintgate-console'] ? 'console' : 'jsonrpc';
}

@Controller('mcp')
export class RpcController {
  constructor(
    @Inject(GATEWAY) private readonly gateway: Gateway,
    private readonly mcp: McpHttpDoor,
  ) {}

  @Post()
  @HttpCode(200)
  async post(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { headers } = request;
    const body = await parseBody(await readBody(request.raw));
    const { invoker } = this.gateway;
    const door = doorOf(body, request);
    const exchange = new Exchange(door, request.caller as Caller, request.id);
    exchange.traceparent = headers.traceparent as string | undefined;
    whenOver(reply, () => {
      if (!reply.raw.writableEnded) exchange.cancel();
      invoker.outbox.release(exchange);
    });

    const hints = hintHeaderOf(request);
    const answer =
      door === 'mcp'
        ? this.mcp.direct(body, exchange, headers, hints)
        : answerRpc(invoker, body, exchange, hints);
    if (answer) return sendRpc(reply, await answer);
    const hungUp = new AbortController();
    whenOver(reply, () => reply.raw.writableEnded || hungUp.abort());
    const response = await this.mcp.throughSdk(body, exchange, headers, hints, hungUp.signal);
    await sendResponse(reply, response);
  }

  /** With no sessions there is no stream to open and none to end. Java clients need no body here. */
  @Public()
  @Get()
  stream(@Res() reply: FastifyReply): void {
    reply.status(405).header('allow', 'POST').send();
  }

  @Public()
  @Delete()
  endSession(@Res() reply: FastifyReply): void {
    this.stream(reply);
  }
}
