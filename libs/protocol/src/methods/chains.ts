import type { MethodSpec } from '../method';

export const chainMethods = {} satisfies Record<string, MethodSpec>;
