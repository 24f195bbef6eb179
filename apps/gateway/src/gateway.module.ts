import { HEALTH, HealthModule, type HealthProbe } from '@hintgate/doors/http/health.module';
import { BEARER_KEY, type KeyCheck } from '@hintgate/doors/http/key.guard';
import { METRICS, MetricsModule, type MetricsSource } from '@hintgate/doors/http/metrics.module';
import type { Gateway } from '@hintgate/runtime/gateway';
import { Module, type DynamicModule } from '@nestjs/common';
import { APP_FILTER } from '@nestjs/core';
import { ConsoleModule } from './console/console.module';
import { GATEWAY } from './gateway.token';
import { LlmModule } from './llm/llm.module';
import { RefusalFilter } from './refusal.filter';
import { RpcModule } from './rpc/rpc.module';
import { SignInModule } from './sign-in/sign-in.module';

/** One module for each door, and the providers that any of them may inject. */
@Module({
  imports: [RpcModule, LlmModule, ConsoleModule, HealthModule, MetricsModule, SignInModule],
  providers: [{ provide: APP_FILTER, useClass: RefusalFilter }],
})
export class GatewayModule {
  static of(gateway: Gateway, metricsKeyFile?: string): DynamicModule {
    const bearerKey: KeyCheck = {
      identify: ({ headers }) => gateway.access.identify(headers.authorization),
    };
    const health: HealthProbe = () => gateway.health();
    const metrics: MetricsSource = {
      text: () => gateway.telemetry.metrics(),
      keyFile: metricsKeyFile,
    };
    const providers = [
      { provide: GATEWAY, useValue: gateway },
      { provide: BEARER_KEY, useValue: bearerKey },
      { provide: HEALTH, useValue: health },
      { provide: METRICS, useValue: metrics },
    ];
    return { module: GatewayModule, global: true, providers, exports: providers };
  }
}
