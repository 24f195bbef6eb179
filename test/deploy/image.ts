import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import ignore from 'ignore';
import { scratchFolder } from '../support/scratch';

const run = promisify(execFile);

/** Installing takes minutes, so by default each install step links to the checkout's packages. */
const REALLY_INSTALL = process.env.REPLAY_INSTALL === '1';

/** One stage of the Dockerfile, with a folder in place of its file system. */
export interface Image {
  root: string;
  workdir: string;
  env: Record<string, string>;
  user?: string;
  entrypoint: string[];
}

/** Moves each absolute path of a command or a value under `root`. */
export const rooted = (root: string, text: string) => text.replace(/(?<=^|[\s=])\//g, `${root}/`);

function instructions() {
  return readFileSync('deploy/Dockerfile', 'utf8')
    .replace(/^#.*\n/gm, '')
    .replaceAll('\\\n', ' ')
    .split('\n')
    .filter(Boolean)
    .map((line) => /^(\w+) (.*)$/.exec(line)!.slice(1) as [string, string]);
}

/** With --prod, only the run-time dependencies are there, so importing any other fails. */
function linkPackages(folder: string, prod: boolean) {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const installed = resolve('node_modules');
  if (!prod) return symlinkSync(realpathSync(installed), join(folder, 'node_modules'));
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(folder, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(realpathSync(join(installed, name)), link);
  }
}

function copy(image: Image, words: string[], stages: Map<string, Image>) {
  const stage = words[0]!.startsWith('--from=') ? stages.get(words.shift()!.slice(7))! : undefined;
  const target = join(image.root, resolve(image.workdir, words.pop()!));
  // Docker anchors each pattern at the root, where Git would match it at any depth.
  const patterns = readFileSync('.dockerignore', 'utf8').replace(/^(!?)(?=[^#!\n])/gm, '$1/');
  const ignored = ignore().add(patterns);
  const filter = (path: string) => {
    const name = relative('.', path);
    return stage !== undefined || name === '' || !ignored.ignores(name);
  };
  for (const word of words) {
    const source = stage ? join(stage.root, word) : resolve(word);
    const to = statSync(source).isDirectory() ? target : join(target, basename(source));
    cpSync(source, to, { recursive: true, verbatimSymlinks: true, filter });
  }
}

/** Carries out deploy/Dockerfile on this machine's Node, and gives its last stage. */
export async function replayDockerfile() {
  const stages = new Map<string, Image>();
  let image!: Image;
  for (const [instruction, text] of instructions()) {
    const words = text.split(/\s+/);
    if (instruction === 'FROM') {
      image = { root: scratchFolder(), workdir: '/', env: {}, entrypoint: [] };
      stages.set(words[2] ?? '', image);
    } else if (instruction === 'WORKDIR') {
      mkdirSync(join(image.root, (image.workdir = text)), { recursive: true });
    } else if (instruction === 'COPY') {
      copy(image, words, stages);
    } else if (instruction === 'RUN') {
      const cwd = join(image.root, image.workdir);
      const command = rooted(image.root, text).replace('chown node', `chown ${process.getuid!()}`);
      if (/pnpm\S* install/.test(text) && !REALLY_INSTALL)
        linkPackages(cwd, words.includes('--prod'));
      else await run('sh', ['-c', command], { cwd });
    } else if (instruction === 'ENV') {
      Object.assign(image.env, Object.fromEntries(words.map((word) => word.split('='))));
    } else if (instruction === 'USER') {
      image.user = text;
    } else if (instruction === 'ENTRYPOINT') {
      image.entrypoint = JSON.parse(text);
    } else if (instruction !== 'EXPOSE' && instruction !== 'CMD') {
      throw new Error(`The replay does not know the instruction ${instruction}.`);
    }
  }
  return image;
}

/** A container's PATH: the image's own programs, and Node. */
export const pathOf = ({ root }: Image) =>
  [join(root, 'usr/local/bin'), dirname(process.execPath)].join(delimiter);
