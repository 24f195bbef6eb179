import { Public } from '@hintgate/doors/http/key.guard';
import type { JsonObject } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { Controller, Get, Inject, NotFoundException, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { GATEWAY } from '../gateway.token';

/** Tells an MCP client where to sign in, before it has a token (RFC 9728). */
@Public()
@Controller('.well-known/oauth-protected-resource')
export class SignInController {
  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {}

  @Get(['', '*'])
  metadata(@Req() request: FastifyRequest): JsonObject {
    const metadata = this.gateway.access.metadata(`${request.protocol}://${request.host}`);
    if (!metadata) throw new NotFoundException();
    return metadata;
  }
}
