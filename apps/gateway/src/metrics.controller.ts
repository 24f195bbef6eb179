import type { Gateway } from '@hintgate/runtime/gateway';
import { Controller, Get, Header, Inject } from '@nestjs/common';
import { GATEWAY } from './gateway.token';

@Controller()
export class MetricsController {
  constructor(@Inject(GATEWAY) private readonly gateway: Gateway) {}

  @Get('metrics')
  @Header('content-type', 'text/plain; version=0.0.4; charset=utf-8')
  metrics(): Promise<string> {
    return this.gateway.telemetry.metrics();
  }
}
