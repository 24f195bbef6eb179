/** The injection token of the running worker. */
export const WORKER = Symbol('worker');
