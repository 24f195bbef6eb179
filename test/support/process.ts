import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { onCleanUp, scratchFolder } from './scratch';

/** The variables let CI run the same tests on an installed package, under another Node. */
export const ENTRY =
  process.env.HINTGATE_TEST_ENTRY ?? createRequire(import.meta.url).resolve('#dist/hintgate.js');
export const NODE = process.env.HINTGATE_TEST_NODE ?? process.execPath;

export interface LaunchOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** For node itself, such as `--cpu-prof`. */
  nodeArgs?: string[];
}

/** Starts the built command with a home of its own, so that it never touches the user's data. */
export function launch(
  args: string[],
  { cwd = scratchFolder(), env, nodeArgs = [] }: LaunchOptions = {},
) {
  const child = spawn(NODE, [...nodeArgs, ENTRY, ...args], {
    cwd,
    // The machine's extra certificates take 50 ms to read, and every test makes its own.
    env: {
      ...process.env,
      HOME: cwd,
      XDG_DATA_HOME: undefined,
      NODE_EXTRA_CA_CERTS: undefined,
      ...env,
    },
  });
  const closed = once(child, 'close').then(([code]) => code as number | null);
  const running = {
    child,
    pid: child.pid!,
    stdout: '',
    stderr: '',
    /** The JSON lines of standard error. */
    logs: [] as any[],
    /** The exit code. */
    closed,
    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      // A test may have frozen it with SIGSTOP.
      child.kill('SIGCONT');
      return closed;
    },
    /** The first log line that passes `test`, once there is one. */
    logged(test: (log: any) => unknown) {
      return new Promise<any>((resolve, reject) => {
        const look = () => {
          const found = running.logs.find(test);
          if (!found) return;
          lines.off('line', look);
          resolve(found);
        };
        lines.on('line', look);
        look();
        void closed.then((code) =>
          reject(new Error(`hintgate exited with ${code}:\n${running.stderr}`)),
        );
      });
    },
  };
  child.stdout.setEncoding('utf8').on('data', (text) => (running.stdout += text));
  const lines = createInterface(child.stderr).on('line', (line) => {
    running.stderr += `${line}\n`;
    if (line.startsWith('{')) running.logs.push(JSON.parse(line));
  });
  onCleanUp(() => running.stop('SIGKILL'));
  return running;
}

export type Running = ReturnType<typeof launch>;

/** Runs a command to its end. */
export async function runCommand(args: string[], options: LaunchOptions & { input?: string } = {}) {
  const running = launch(args, options);
  running.child.stdin.end(options.input);
  const code = await running.closed;
  return { code, stdout: running.stdout, stderr: running.stderr };
}
