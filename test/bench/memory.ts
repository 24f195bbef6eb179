import { readdirSync, readFileSync } from 'node:fs';

function familyOf(pid: number): number[] {
  const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
    readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean),
  );
  return [pid, ...children.flatMap((child) => familyOf(Number(child)))];
}

/** Resident megabytes of a process and its children, now and at each one's peak. Linux only. */
export function memoryOf(pid: number) {
  const statuses = familyOf(pid).map((member) => readFileSync(`/proc/${member}/status`, 'utf8'));
  const total = (field: RegExp) =>
    Math.round(
      statuses.reduce((sum, status) => sum + Number(field.exec(status)?.[1] ?? 0), 0) / 1024,
    );
  return { now: total(/VmRSS:\s+(\d+)/), peak: total(/VmHWM:\s+(\d+)/) };
}
