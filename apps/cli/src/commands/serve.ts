import { command, metricsKeyOption, parsePort, SOURCE_HELP, type CommonOptions } from '../command';
import { holdYoungGeneration } from '../heap';

interface ServeOptions extends CommonOptions {
  host: string;
  port: number;
  metricsKeyFile?: string;
}

export const serve = command(
  'serve',
  'Run the gateway. With no source and no config, it serves a demo.',
)
  .argument('[source...]', SOURCE_HELP)
  .option('--host <address>', 'the address to listen on; any but loopback needs keys', '127.0.0.1')
  .option('-p, --port <port>', 'the port to listen on', parsePort, 8000)
  .addOption(metricsKeyOption('holds a key that opens only /metrics; it is made if it is missing'))
  .action(async (sources: string[], { host, port, metricsKeyFile, ...options }: ServeOptions) => {
    const release = holdYoungGeneration();
    const { openGateway } = await import('@hintgate/runtime/open');
    const gateway = await openGateway({ ...options, sources });
    try {
      const { closeOnSignal } = await import('@hintgate/runtime/shutdown');
      const { serveHttp } = await import('@hintgate/gateway/server');
      const server = await serveHttp(gateway, { host, port, metricsKeyFile });
      closeOnSignal(gateway.log, () => server.close().then(() => gateway.close()));
      await gateway.warmUp();
      release();
      const names = gateway.config.sources.map(({ info }) => info.name);
      gateway.log.info(
        { url: server.url, sources: names },
        `Ready: POST ${server.url}/mcp, console at ${server.url}/`,
      );
    } catch (error) {
      await gateway.close();
      throw error;
    }
  });
