import type { Worker } from '@hintgate/runtime/team/worker';
import { Inject, Module, type DynamicModule, type OnModuleDestroy } from '@nestjs/common';
import { StatusController } from './status.controller';
import { WORKER } from './worker.token';

@Module({ controllers: [StatusController] })
export class WorkerModule implements OnModuleDestroy {
  static of(worker: Worker): DynamicModule {
    return { module: WorkerModule, providers: [{ provide: WORKER, useValue: worker }] };
  }

  constructor(@Inject(WORKER) private readonly worker: Worker) {}

  /** Nest closes the port after this, so /readyz says "unready" while the worker drains. */
  onModuleDestroy(): Promise<void> {
    return this.worker.close();
  }
}
