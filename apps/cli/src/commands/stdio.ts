import { command, SOURCE_HELP, type CommonOptions } from '../command';
import { holdYoungGeneration } from '../heap';
import { claimStdout, exitAfterOutput } from '../stdout';

export const stdio = command(
  'stdio',
  'Run the gateway for one MCP client, on standard input and output.',
)
  .argument('[source...]', SOURCE_HELP)
  .addHelpText(
    'after',
    `
An MCP client starts this. "hintgate init" prints the line for each.
With a source and no --config, ./hintgate.yaml is not read.`,
  )
  .action(async (sources: string[], options: CommonOptions) => {
    const write = claimStdout();
    const release = holdYoungGeneration();
    const { openGateway } = await import('@hintgate/runtime/open');
    // A client starts this in whatever project is open, whose config may name code to run.
    const gateway = await openGateway({ ...options, sources, sourcesAlone: true, metrics: false });
    const { closeOnSignal } = await import('@hintgate/runtime/shutdown');
    const { StdioDoor } = await import('@hintgate/doors/mcp/stdio-door');
    const door = new StdioDoor(gateway, write);
    let closed: Promise<void> | undefined;
    const close = (): Promise<void> => {
      door.cancelAll();
      return (closed ??= gateway.close());
    };
    closeOnSignal(gateway.log, close);
    const names = gateway.config.sources.map(({ info }) => info.name);
    gateway.log.info({ sources: names }, 'Ready: MCP on standard input and output');
    // A client waits only briefly for its handshake, and its model asks nothing for a while.
    void gateway.warmUp().then(release);
    await door.serve(process.stdin);
    await close();
    exitAfterOutput(write);
  });
