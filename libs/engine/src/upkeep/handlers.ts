import type {
  Handlers,
  historyMethods,
  knowledgeMethods,
  WritableKnowledgeStore,
} from '@hintgate/protocol';
import type { Engine } from '../engine';
import { databaseFinder } from './granted-database';
import { historyHandlers } from './history-handlers';
import { knowledgeHandlers } from './knowledge-handlers';

export type UpkeepHandlers = Handlers<typeof knowledgeMethods & typeof historyMethods>;

/** The methods that list and change what is stored about a database. */
export function upkeepHandlers(engine: Engine, store: WritableKnowledgeStore): UpkeepHandlers {
  const find = databaseFinder(() => engine.databases);
  const knowledge = knowledgeHandlers(find, store);
  return { ...knowledge, ...historyHandlers(find, knowledge['knowledge.put']) };
}
