import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

/** Globals that no test replaces. */
const BUILT_IN = `Array ArrayBuffer BigInt Boolean Buffer DataView Error Float32Array Float64Array
  Int32Array JSON Map Math Number Object Promise Reflect RegExp Set String Symbol Uint8Array
  Uint16Array Uint32Array WeakMap WeakSet`.split(/\s+/);

/**
 * In jest's sandbox each use of a global passes through a slow interceptor, which doubles the time
 * of tests that compute. Every module finds a script's top-level constant first.
 */
export default class QuickEnvironment extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${BUILT_IN.join(', ')} } = globalThis;`, this.getVmContext());
  }
}
