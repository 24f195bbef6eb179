import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgram } from '../support/programs';
import { eventually, freePort, onCleanUp, scratchFolder } from '../support/scratch';
import { pathOf, rooted, type Image } from './image';

const run = promisify(execFile);

/** The compose file as Compose itself reads it, with these variables and no others. */
export async function composeConfig(variables: Record<string, string> = {}, ...options: string[]) {
  const { stdout, stderr } = await run(
    findProgram('docker-compose')!,
    ['--env-file', '/dev/null', ...options, 'config', '--format', 'json'],
    { env: { HOME: scratchFolder(), ...variables } },
  );
  if (stderr) throw new Error(stderr);
  return JSON.parse(stdout);
}

export interface Surroundings {
  image: Image;
  /** Holds a folder for each named volume. */
  volumes: string;
  /** Each address on the compose networks, with the loopback one that stands in for it. */
  addresses: Record<string, string>;
}

/** Starts a service's command and environment as a local process, on a free loopback port. */
export async function startService(service: any, { image, volumes, addresses }: Surroundings) {
  const root = scratchFolder();
  const stand = { ...addresses };
  for (const { type, source, target } of service.volumes ?? []) {
    const folder = type === 'bind' ? source : join(volumes, source);
    mkdirSync(folder, { recursive: true });
    stand[join(root, target)] = folder;
  }
  const port = await freePort();
  const local = (text: string) =>
    Object.entries(stand)
      .reduce((result, [name, address]) => result.replace(name, address), rooted(root, text))
      .replace('0.0.0.0', '127.0.0.1')
      .replace(/(?<=^|127\.0\.0\.1:)(800[01]|6379)\b/, `${port}`);
  const variables = Object.entries<string>({ ...image.env, ...service.environment });
  const options = {
    cwd: service.build ? local(image.workdir) : root,
    env: {
      ...Object.fromEntries(variables.map(([name, value]) => [name, local(value)])),
      PATH: service.build ? pathOf(image) : process.env.PATH,
      HOME: root,
    },
  };
  const [program, ...args] = service.build
    ? [...image.entrypoint, ...service.command]
    : [...service.command, '--bind', '127.0.0.1'];
  const child = spawn(program, args.map(local), options);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const closed = once(child, 'close').then(([code]) => code);
  const stop = () => (child.kill(), closed);
  onCleanUp(stop);

  if (service.healthcheck) {
    const [, check, ...checkArgs] = service.healthcheck.test.map(local);
    await eventually(async () => child.exitCode === null && run(check, checkArgs, options));
  } else await closed;
  if (child.exitCode) throw new Error(`${service.command.join(' ')} failed:\n${output}`);
  return { port, local, stop, output: () => output };
}
