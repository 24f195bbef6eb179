import type * as z from 'zod';
import { accessMethods } from './access';
import { chainBrowsingMethods } from './chain-browsing';
import { chainMethods } from './chains';
import { contextMethods } from './context';
import { discoveryMethods } from './discovery';
import { documentMethods } from './documents';
import { historyMethods } from './history';
import { knowledgeMethods } from './knowledge';
import { operationMethods } from './operations';
import { sourceMethods } from './sources';

export const methodTable = {
  ...contextMethods,
  ...documentMethods,
  ...sourceMethods,
  ...knowledgeMethods,
  ...historyMethods,
  ...chainMethods,
  ...chainBrowsingMethods,
  ...accessMethods,
  ...operationMethods,
  ...discoveryMethods,
};

export type MethodName = keyof typeof methodTable;
export type ParamsOf<Name extends MethodName> = z.input<(typeof methodTable)[Name]['params']>;
export type ResultOf<Name extends MethodName> = z.output<(typeof methodTable)[Name]['result']>;
