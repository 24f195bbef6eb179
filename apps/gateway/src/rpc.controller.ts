import type { Caller } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { McpHttpDoor } from '@hintgate/doors/mcp/http-door';
import { isMcp } from '@hintgate/doors/mcp/messages';
import type { Exchange } from '@hintgate/doors/methods/invoker';
import { answerRpc, cancel } from '@hintgate/doors/rpc/json-rpc';
import { parseBody } from '@hintgate/doors/rpc/parse-body';
import { Controller, Delete, Get, HttpCode, Inject, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GATEWAY } from './gateway.token';
import { sendResponse, sendRpc } from './http-reply';

/** Node reads headers as Latin-1, and a hint may be named in any script. */
function hintHeaderOf({ headers }: FastifyRequest): string | undefined {
  const header = headers['x-context-hint'] as string | undefined;
  return header ? Buffer.from(header, 'latin1').toString() : undefined;
}

@Controller('mcp')
export class RpcController {
  readonly #mcp: McpHttpDoor;

  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {
    this.#mcp = new McpHttpDoor(gateway);
  }

  @Post()
  @HttpCode(200)
  async post(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const { headers } = request;
    const body = parseBody((request.body as string | undefined) ?? '');
    const exchange: Exchange = {
      id: request.id,
      door: isMcp(body, headers) ? 'mcp' : 'jsonrpc',
      caller: request.caller as Caller,
      traceparent: headers.traceparent as string | undefined,
      deadlines: [],
      cancelled: false,
    };
    let hungUp: AbortController | undefined;
    reply.raw.on('close', () => {
      if (reply.raw.writableEnded) return;
      cancel(exchange);
      hungUp?.abort();
    });
    const hints = hintHeaderOf(request);
    const answer =
      exchange.door === 'mcp'
        ? this.#mcp.direct(body, exchange, headers, hints)
        : answerRpc(this.gateway.invoker, body, exchange, hints);
    if (answer) return sendRpc(reply, await answer);
    hungUp = new AbortController();
    const response = await this.#mcp.throughSdk(body, exchange, headers, hints, hungUp.signal);
    await sendResponse(reply, response);
  }

  /** With no sessions there is no stream to open and none to end. Java clients need no body here. */
  @Get()
  stream(@Res() reply: FastifyReply): void {
    reply.status(405).header('allow', 'POST').send();
  }

  @Delete()
  endSession(@Res() reply: FastifyReply): void {
    this.stream(reply);
  }

  /** Nest calls this before it waits for open responses. */
  beforeApplicationShutdown(): Promise<void> {
    return this.#mcp.close();
  }
}
