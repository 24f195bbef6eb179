import type { OutgoingHttpHeaders } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { CheckedBy } from '@hintgate/doors/http/key.guard';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { ModelDoor, type Client } from '@hintgate/llm/door';
import type { Caller, HintgateError } from '@hintgate/protocol';
import { All, Controller, Req, Res, UseFilters } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { whenOver } from '../rpc/http-reply';
import { readBody } from '../rpc/read-body';
import { doorUrlOf, LlmRefusalFilter, sendError } from './llm-refusal.filter';
import { SdkKeyCheck } from './sdk-key.service';

function clientOf(request: FastifyRequest, reply: FastifyReply): Client {
  return {
    verb: request.method,
    url: doorUrlOf(request),
    headers: request.headers,
    readBody: () => readBody(request.raw),
    setHeader: (name, value) => void reply.header(name, value),
    send({ status, headers, chunks }, idleMs) {
      // A proxy such as nginx would otherwise hold a stream back.
      reply.headers({ ...headers, 'x-accel-buffering': 'no' }).hijack();
      reply.raw.writeHead(status, reply.getHeaders() as OutgoingHttpHeaders);
      // An empty write sends the headers now, and as bytes: `flushHeaders` would encode them again.
      reply.raw.write(Buffer.alloc(0));
      reply.raw.setTimeout(idleMs, () => reply.raw.destroy());
      return pipeline(chunks, reply.raw);
    },
  };
}

@CheckedBy(SdkKeyCheck)
@UseFilters(LlmRefusalFilter)
@Controller('llm')
export class LlmController {
  constructor(private readonly door: ModelDoor) {}

  @All('*')
  async call(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const exchange = new Exchange('llm', request.caller as Caller, request.id);
    exchange.traceparent = request.headers.traceparent as string | undefined;
    whenOver(reply, () => reply.raw.writableEnded || reply.raw.errored || exchange.cancel());
    reply.header('x-hintgate-request-id', request.id);
    try {
      await this.door.answer(clientOf(request, reply), exchange);
    } catch (error) {
      if (!reply.raw.headersSent) sendError(this.door, reply, error as HintgateError);
    }
  }
}
