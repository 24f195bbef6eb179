import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Case } from './method-cases';
import { KNOWLEDGE_FILE, prose, word, type World } from './world';

const tableAt = (at: number, { sizes }: World) => word(at % (sizes.tables - 1));
const termAt = (at: number, world: World) => ({
  term: `${word(at % 4096)} rate ${at}`,
  meaning: prose(at, 20),
  tables: [tableAt(at, world)],
});
const queryAt = (at: number, world: World) => ({
  question: prose(at + 9e5, 8),
  sql: `SELECT count(*) + ${at} FROM ${tableAt(at, world)}`,
});

/** `sizes.knowledge` entries, of which a quarter are verified queries. */
function knowledgeOf(world: World, first: number) {
  const quarter = world.sizes.knowledge / 4;
  return {
    terms: Array.from({ length: 3 * quarter }, (_, at) => termAt(first + at, world)),
    queries: Array.from({ length: quarter }, (_, at) => queryAt(first + at, world)),
  };
}

const questionAt = (at: number, world: World) => ({
  question: `${termAt(at % world.sizes.knowledge, world).term} of ${tableAt(at, world)} in ${at}`,
  context_hint: 'schema+knowledge',
});

function saveFile(world: World, rule: string) {
  const text = JSON.stringify({ ...knowledgeOf(world, 1e5), rules: [rule] }, null, 1);
  writeFileSync(join(world.product.folder, KNOWLEDGE_FILE), text);
}

const asking = { method: 'mcp.context', tool: 'get_context' } as const;

/** The first of these fills the store, and the knowledge file. */
export const KNOWLEDGE_CASES: Case[] = [
  {
    ...asking,
    label: 'with knowledge',
    async before(world) {
      saveFile(world, 'Amounts are in cents');
      await world.product.call('knowledge.put', knowledgeOf(world, 0));
    },
    params: questionAt,
  },
  {
    ...asking,
    label: 'after a term is stored',
    async params(at, world) {
      await world.product.call('knowledge.put', { terms: [termAt(at + 2e5, world)] });
      return questionAt(at, world);
    },
  },
  {
    ...asking,
    label: 'after the file is saved',
    params(at, world) {
      saveFile(world, `Amounts are in units of ${at}`);
      return questionAt(at, world);
    },
  },
];

/** Writes the files that the commands about knowledge and history read, and gives those commands. */
export function knowledgeCommands(world: World) {
  const write = (name: string, count: number, lineAt: (at: number) => string) => {
    const path = join(world.product.folder, name);
    writeFileSync(path, Array.from({ length: count }, (_, at) => lineAt(at)).join('\n'));
    return path;
  };
  const { history, tables } = world.sizes;
  const statements = write('past.sql', history, (at) => `${queryAt(at, world).sql};`);
  const questions = write('questions.jsonl', tables / 10, (at) =>
    JSON.stringify(queryAt(at, world)),
  );
  return [
    ['knowledge', 'list'],
    ['knowledge', 'export'],
    ['history', 'list'],
    ['history', 'import', statements, '--scope', 'imported'],
    ['eval', questions],
  ];
}
