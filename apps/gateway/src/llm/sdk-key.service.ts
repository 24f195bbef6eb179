import type { KeyCheck } from '@hintgate/doors/http/key.guard';
import type { Caller } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { Inject, Injectable } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { GATEWAY } from '../gateway.token';

/** Takes the key where each SDK puts its own: OpenAI's as a bearer token, Anthropic's in x-api-key. */
@Injectable()
export class SdkKeyCheck implements KeyCheck {
  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {}

  identify({ headers }: FastifyRequest): Promise<Caller> {
    const key = headers['x-api-key'];
    const presented = headers.authorization ?? (key && `Bearer ${String(key)}`);
    return this.gateway.access.identify(presented);
  }
}
