import { command, parsePort, SOURCE_HELP, type CommonOptions } from '../command';

interface WorkerOptions extends CommonOptions {
  host: string;
  port?: number;
}

export const worker = command('worker', 'Read sources for the gateways that share its Redis.')
  .argument('[source...]', `${SOURCE_HELP}, as given to the gateways`)
  .option('--host <address>', 'the address for health and metrics', '127.0.0.1')
  .option('-p, --port <port>', 'the port for health and metrics (default: none)', parsePort)
  .action(async (sources: string[], { host, port, ...options }: WorkerOptions) => {
    const { openWorker } = await import('@hintgate/runtime/team/worker');
    const { closeOnSignal } = await import('@hintgate/runtime/shutdown');
    const { runWorker } = await import('@hintgate/worker/application');
    const running = await openWorker({ ...options, sources });
    try {
      const application = await runWorker(running, host, port);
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
