import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** A full path. `~` is the home folder, since no shell has seen a config or a client's arguments. */
export function pathFrom(folder: string, path: string): string {
  return resolve(folder, path.replace(/^~(?=[/\\]|$)/, homedir));
}
