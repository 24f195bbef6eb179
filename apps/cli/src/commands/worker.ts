import type { WorkerOptions } from '@hintgate/worker/application';
import { command, metricsKeyOption, parsePort, SOURCE_HELP } from '../command';

export const worker = command('worker', 'Read sources for the gateways that share its Redis.')
  .argument('[source...]', `${SOURCE_HELP}, as given to the gateways`)
  .option('--host <address>', 'the address for health and metrics', '127.0.0.1')
  .option('-p, --port <port>', 'the port for health and metrics (default: none)', parsePort)
  .addOption(metricsKeyOption('holds a key that opens /metrics, as a gateway made it'))
  .action(async (sources: string[], options: WorkerOptions) => {
    const { openWorker } = await import('@hintgate/runtime/team/worker');
    const { closeOnSignal } = await import('@hintgate/runtime/shutdown');
    const { runWorker } = await import('@hintgate/worker/application');
    const running = await openWorker({ config: options.config, dataDir: options.dataDir, sources });
    try {
      const application = await runWorker(running, options);
      closeOnSignal(running.log, () => application.close());
      running.log.info(
        { url: application.url, worker: running.name, sources: running.sources() },
        'Ready for steps',
      );
    } catch (error) {
      await running.close();
      throw error;
    }
  });
