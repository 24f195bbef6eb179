import { HintgateError, mayReadMetrics, type Caller } from '@hintgate/protocol';
import { Controller, Get, Header, Inject, Injectable, Module } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { BEARER_KEY, CheckedBy, type KeyCheck } from './key.guard';
import { presentsMetricsKey } from './metrics-key';

/** The token of a MetricsSource. */
export const METRICS = Symbol('metrics');

export interface MetricsSource {
  /** In Prometheus's text format. */
  text(): Promise<string>;
  /** The file of the key that opens /metrics and nothing else. */
  keyFile: string | undefined;
}

@Injectable()
class MetricsKeyCheck implements KeyCheck {
  constructor(
    @Inject(METRICS) private readonly metrics: MetricsSource,
    @Inject(BEARER_KEY) private readonly usualCheck: KeyCheck,
  ) {}

  async identify(request: FastifyRequest): Promise<Caller | undefined> {
    const isScraper = await presentsMetricsKey(this.metrics.keyFile, request.headers.authorization);
    const caller = isScraper ? undefined : await this.usualCheck.identify(request);
    if (!caller || mayReadMetrics(caller)) return caller;
    const message =
      'Metrics cover every source and tenant. They need the metrics key, or a key of the default tenant with all sources.';
    throw new HintgateError('unauthenticated', 'invalid_key', message);
  }
}

@CheckedBy(MetricsKeyCheck)
@Controller('metrics')
class MetricsController {
  constructor(@Inject(METRICS) private readonly metrics: MetricsSource) {}

  @Get()
  @Header('content-type', 'text/plain; version=0.0.4; charset=utf-8')
  text(): Promise<string> {
    return this.metrics.text();
  }
}

/** What Prometheus scrapes from a gateway or a worker. */
@Module({ controllers: [MetricsController], providers: [MetricsKeyCheck] })
export class MetricsModule {}
