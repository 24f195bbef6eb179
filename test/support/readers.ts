import { execFileSync } from 'node:child_process';

/** The live processes that read SQLite for the given ones. Each has its parent's id as an argument. */
export function readersOf(...parents: number[]) {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,stat=,args='], { encoding: 'utf8' });
  return [...lines.matchAll(/^ *(\d+) +(\S+) .*sqlite-reader\.js (\d+)$/gm)]
    .filter(([, , , parent]) => parents.includes(Number(parent)))
    .map(([, pid, state]) => ({ pid: Number(pid), isDemoted: state!.includes('N') }));
}
