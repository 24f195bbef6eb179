import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { ENTRY, launch, NODE } from '../support/process';
import { eventually, scratchFolder } from '../support/scratch';

/** A file that the reader is told to save, or a terminal session. */
const BLOCK = /as `([^`\n]+)`:\n\n```\w+\n([^]*?)^```|^```console\n([^]*?)^```/gm;

/** A command, which may go on over lines inside quotes, and the output that is shown for it. */
const STEP = /^\$ ((?:[^'"\n]|'[^']*'|"[^"]*")*)\n([^]*?)(?=^\$ |(?![^]))/gm;

const SHOWN_URL = 'http://127.0.0.1:8000';
const SHOWN_FOLDER = '/home/you/shop';

export interface GuideOptions {
  folder?: string;
  env?: Record<string, string>;
  /** Addresses in the page, each with the test's own server that stands in for it. */
  addresses?: Record<string, string>;
}

/** In shown output, `…` stands for any text. */
function matches(shown: string, output: string) {
  const parts = shown.trimEnd().split('…');
  const pattern = parts.map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('[^]*');
  return new RegExp(`^${pattern}$`).test(output);
}

/** A terminal in `folder` that has the built `hintgate` command, and a home of its own. */
function terminalIn(folder: string, variables: GuideOptions['env']) {
  const home = scratchFolder();
  const script = `#!/bin/sh\nexec "${NODE}" "${ENTRY}" "$@"\n`;
  writeFileSync(join(home, 'hintgate'), script, { mode: 0o755 });
  const env = {
    ...process.env,
    ...variables,
    HOME: home,
    XDG_DATA_HOME: undefined,
    PATH: `${home}${delimiter}${process.env.PATH}`,
  };
  return {
    run: (command: string) =>
      new Promise<string>((resolve) =>
        execFile('sh', ['-c', `exec 2>&1; ${command}`], { cwd: folder, env }, (_failure, output) =>
          resolve(output.replaceAll(folder, SHOWN_FOLDER).replaceAll(home, '/home/you').trimEnd()),
        ),
      ),
    async start(args: string[]): Promise<string> {
      const running = launch([...args, '--port', '0'], { cwd: folder, env });
      const { url } = await running.logged((log) => log.msg.startsWith('Ready'));
      // A reader is slower than a worker's first heartbeat.
      await eventually(async () =>
        expect(await (await fetch(`${url}/readyz`)).json()).toMatchObject({ problems: [] }),
      );
      return url;
    },
  };
}

/**
 * Does what a page tells its reader to do. Returns the page as it is shown, and with the outputs
 * that were seen. With UPDATE_DOCS=1, the second is written over the first.
 */
export async function followGuide(page: string, options: GuideOptions = {}) {
  const folder = realpathSync(options.folder ?? scratchFolder());
  const terminal = terminalIn(folder, options.env);
  const addresses = { ...options.addresses };
  const local = (text: string) =>
    Object.entries(addresses).reduce((now, [shown, own]) => now.replaceAll(shown, own), text);
  const text = readFileSync(page, 'utf8');
  const updates: { at: number; shown: string; output: string }[] = [];
  let commands = 0;

  for (const { 1: name, 2: content, 3: session, index } of text.matchAll(BLOCK)) {
    if (name) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), local(content!));
      continue;
    }
    for (const step of session!.matchAll(STEP)) {
      const [whole, command, shown] = step as unknown as [string, string, string];
      commands++;
      if (/^hintgate (serve|worker)\b/.test(command)) {
        const url = await terminal.start(command.split(' ').slice(1));
        if (command.includes('serve')) addresses[SHOWN_URL] = url;
        continue;
      }
      const output = await terminal.run(local(command));
      if (matches(shown, output)) continue;
      const end = index + '```console\n'.length + step.index + whole.length;
      updates.unshift({ at: end - shown.length, shown, output: output && `${output}\n` });
    }
  }

  expect(commands).toBe(text.match(/^\$ /gm)!.length);
  const updated = updates.reduce(
    (now, { at, shown, output }) => now.slice(0, at) + output + now.slice(at + shown.length),
    text,
  );
  if (process.env.UPDATE_DOCS) writeFileSync(page, updated);
  return { shown: readFileSync(page, 'utf8'), seen: updated };
}
