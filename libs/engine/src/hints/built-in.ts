import type { Hint } from '../hint';
import { historyHint } from './history';
import { knowledgeHint } from './knowledge';
import { outlineHint } from './outline';
import { sampleDataHint } from './sample-data';
import { schemaHint } from './schema';
import { searchHint } from './search';

/** In the order in which they are listed, and in which a request that names none gets them. */
export const builtInHints: Hint[] = [
  knowledgeHint,
  schemaHint,
  outlineHint,
  sampleDataHint,
  historyHint,
  searchHint,
];

export const BUILT_IN_HINTS = builtInHints.map(({ name }) => name);
