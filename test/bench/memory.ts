import { readdirSync, readFileSync } from 'node:fs';

/** A thread or a child may end while it is being looked at. */
function unlessGone<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes((error as NodeJS.ErrnoException).code!)) return [];
    throw error;
  }
}

function familyOf(pid: number): number[] {
  const children = unlessGone(() => readdirSync(`/proc/${pid}/task`)).flatMap((task) =>
    unlessGone(() =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean),
    ),
  );
  return [pid, ...children.flatMap((child) => familyOf(Number(child)))];
}

/** Resident megabytes of a process and its children, now and at each one's peak. Linux only. */
export function memoryOf(pid: number) {
  const statuses = familyOf(pid).flatMap((member) =>
    unlessGone(() => [readFileSync(`/proc/${member}/status`, 'utf8')]),
  );
  const total = (field: RegExp) =>
    Math.round(
      statuses.reduce((sum, status) => sum + Number(field.exec(status)?.[1] ?? 0), 0) / 1024,
    );
  return { now: total(/VmRSS:\s+(\d+)/), peak: total(/VmHWM:\s+(\d+)/) };
}
