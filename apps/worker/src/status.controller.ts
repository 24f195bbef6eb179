import type { Health } from '@hintgate/runtime/health';
import type { Worker } from '@hintgate/runtime/team/worker';
import { Controller, Get, Header, Inject, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { WORKER } from './worker.token';

@Controller()
export class StatusController {
  constructor(@Inject(WORKER) private readonly worker: Worker) {}

  @Get('healthz')
  alive(): { status: 'ok' } {
    return { status: 'ok' };
  }

  @Get('readyz')
  ready(@Res({ passthrough: true }) reply: FastifyReply): Health {
    const health = this.worker.health();
    if (health.status === 'unready') reply.status(503);
    return health;
  }

  @Get('metrics')
  @Header('content-type', 'text/plain; version=0.0.4; charset=utf-8')
  metrics(): Promise<string> {
    return this.worker.metrics();
  }
}
