import type { Caller, HintsResult, Logger, SourceInfo } from '@hintgate/protocol';
import type { Invoker } from './methods/invoker';

/** All that a door needs of a running gateway. */
export interface GatewayPort {
  readonly config: { sources: readonly { info: SourceInfo }[] };
  readonly invoker: Invoker;
  readonly log: Logger;
  /** What `context.hints` would tell this caller, without counting as a request. */
  describe(caller: Caller): HintsResult;
}
