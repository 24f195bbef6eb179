import type { JsonObject } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { Controller, Get, Inject, NotFoundException, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { GATEWAY } from './gateway.token';

@Controller('.well-known/oauth-protected-resource')
export class ProtectedResourceController {
  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {}

  @Get(['', '*'])
  metadata(@Req() request: FastifyRequest): JsonObject {
    const metadata = this.gateway.access.metadata(`${request.protocol}://${request.host}`);
    if (!metadata) throw new NotFoundException();
    return metadata;
  }
}
