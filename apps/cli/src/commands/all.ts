import { ask } from './ask';
import { backup, restore } from './backup';
import { chain } from './chain';
import { doctor } from './doctor';
import { evaluate } from './eval';
import { history } from './history';
import { init } from './init';
import { keys } from './keys';
import { knowledge } from './knowledge';
import { serve } from './serve';
import { stdio } from './stdio';
import { worker } from './worker';

/** In the order in which the help lists them. */
export const COMMANDS = [
  serve,
  worker,
  stdio,
  ask,
  init,
  doctor,
  keys,
  knowledge,
  history,
  evaluate,
  chain,
  backup,
  restore,
];
