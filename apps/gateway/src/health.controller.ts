import type { Gateway } from '@hintgate/runtime/gateway';
import type { Health } from '@hintgate/runtime/health';
import { Controller, Get, Inject, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { GATEWAY } from './gateway.token';

@Controller()
export class HealthController {
  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {}

  @Get('healthz')
  alive(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<Health> {
    const health = await this.gateway.health();
    if (health.status === 'unready') reply.status(503);
    return health;
  }
}
