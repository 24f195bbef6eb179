import { HEALTH, HealthModule, type HealthProbe } from '@hintgate/doors/http/health.module';
import { BEARER_KEY, type KeyCheck } from '@hintgate/doors/http/key.guard';
import { METRICS, MetricsModule, type MetricsSource } from '@hintgate/doors/http/metrics.module';
import type { Worker } from '@hintgate/runtime/team/worker';
import type { WorkerKeys } from '@hintgate/runtime/team/worker-keys';
import {
  Inject,
  Module,
  UnauthorizedException,
  type DynamicModule,
  type OnModuleDestroy,
} from '@nestjs/common';

const WORKER = Symbol('worker');

const KEY_NEEDED =
  'Send "Authorization: Bearer KEY". A worker takes the key in its --metrics-key-file, and the default tenant\'s keys for all sources in a config or store that it can read.';

/** A worker's two doors, health and metrics, which answer only if it was given a port. */
@Module({ imports: [HealthModule, MetricsModule] })
export class WorkerModule implements OnModuleDestroy {
  static of(worker: Worker, keys: WorkerKeys, metricsKeyFile?: string): DynamicModule {
    const bearerKey: KeyCheck = {
      async identify({ headers }) {
        if (await keys.admit(headers.authorization)) return undefined;
        throw new UnauthorizedException(KEY_NEEDED);
      },
    };
    const health: HealthProbe = async () => worker.health();
    const metrics: MetricsSource = { text: () => worker.metrics(), keyFile: metricsKeyFile };
    const providers = [
      { provide: WORKER, useValue: worker },
      { provide: BEARER_KEY, useValue: bearerKey },
      { provide: HEALTH, useValue: health },
      { provide: METRICS, useValue: metrics },
    ];
    return { module: WorkerModule, global: true, providers, exports: providers };
  }

  constructor(@Inject(WORKER) private readonly worker: Worker) {}

  /** Nest closes the port after this, so /readyz says "unready" while the worker drains. */
  onModuleDestroy(): Promise<void> {
    return this.worker.close();
  }
}
