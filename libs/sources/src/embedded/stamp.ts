import type { Stats } from 'node:fs';

/** File times move in steps of up to this long, so two writes within one step may share a time. */
export const TIME_STEP_MS = 20;
/** The same on file systems that keep whole seconds, or even ones. */
const COARSE_TIME_STEP_MS = 2000;

export const timeStepOf = ({ ctimeMs }: Stats): number =>
  ctimeMs % 1000 === 0 ? COARSE_TIME_STEP_MS : TIME_STEP_MS;

/** Changes when the file is written to, or another is moved to its path. */
export const stampOf = ({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string =>
  `${dev}:${ino}:${size}:${mtimeMs}:${ctimeMs}`;
