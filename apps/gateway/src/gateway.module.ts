import type { Gateway } from '@hintgate/runtime/gateway';
import { Module, type DynamicModule } from '@nestjs/common';
import { ConsoleController } from './console.controller';
import { GATEWAY } from './gateway.token';
import { HealthController } from './health.controller';
import { MetricsController } from './metrics.controller';
import { ProtectedResourceController } from './protected-resource.controller';
import { RpcController } from './rpc.controller';

@Module({
  controllers: [
    RpcController,
    HealthController,
    MetricsController,
    ConsoleController,
    ProtectedResourceController,
  ],
})
export class GatewayModule {
  static of(gateway: Gateway): DynamicModule {
    return { module: GatewayModule, providers: [{ provide: GATEWAY, useValue: gateway }] };
  }
}
