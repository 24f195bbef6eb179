import type { MethodSpec } from '../method';

export const accessMethods = {} satisfies Record<string, MethodSpec>;
