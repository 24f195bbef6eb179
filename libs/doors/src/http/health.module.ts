import { Controller, Get, Inject, Module, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Public } from './key.guard';

/** The token of a HealthProbe. */
export const HEALTH = Symbol('health');

export type HealthProbe = () => Promise<{ status: string }>;

@Public()
@Controller()
class HealthController {
  constructor(@Inject(HEALTH) private readonly probe: HealthProbe) {}

  @Get('healthz')
  alive(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Get('readyz')
  async ready(@Res({ passthrough: true }) reply: FastifyReply): Promise<object> {
    const health = await this.probe();
    if (health.status === 'unready') reply.status(503);
    return health;
  }
}

/** What orchestrators and load balancers ask of a gateway or a worker. */
@Module({ controllers: [HealthController] })
export class HealthModule {}
