import type { MethodSpec } from '../method';

export const operationMethods = {} satisfies Record<string, MethodSpec>;
