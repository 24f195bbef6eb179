import { LOCAL_CALLER, methodTable } from '@hintgate/protocol';
import { countTokens } from '@hintgate/text/tokens';
import { MYSQL, POSTGRES } from '@hintgate/sql/dialects';
import fc from 'fast-check';
import { TOOLS } from './call-tool';
import { hintsText } from './hints-text';
import { ENTRY_ARGUMENTS } from './knowledge-tool';
import { instructionsFor, type Offer } from './offer';
import { toolsFor } from './tool-list';

function offerOf(hints: string[], databases: string[]): Offer {
  const params = [{ name: 'id', required: true }];
  return {
    caller: LOCAL_CALLER,
    hints: hints.map((name) => ({ name, description: name.repeat(9), params, depends_on: [] })),
    databases: databases.map((name, at) => ({ name, dialect: at % 2 ? MYSQL : POSTGRES }) as any),
    default_hints: [],
    params: [],
    sources: [],
    skills: [],
  };
}

const numbered = (count: number, word: string) =>
  Array.from({ length: count }, (_, at) => `${word}_${at}`);

test('seven tools, 1,000 tokens and 2,048 characters of instructions hold for any sources', () => {
  const names = fc.array(fc.string({ unit: 'binary', minLength: 1, maxLength: 40 }), {
    maxLength: 60,
    size: 'max',
  });
  fc.assert(
    fc.property(names, names, (hints, databases) => {
      const offer = { ...offerOf(hints, databases), caller: { ...LOCAL_CALLER, scopes: hints } };
      const tools = toolsFor(offer);
      expect(tools.length).toBeLessThanOrEqual(7);
      expect(countTokens(JSON.stringify({ tools }))).toBeLessThanOrEqual(1000);
      expect(instructionsFor(offer).length).toBeLessThanOrEqual(2048);
    }),
    { seed: 3, numRuns: 60, endOnFailure: true },
  );
});

test('past the cap, the list and the instructions say how to get the other names', () => {
  const offer = offerOf(numbered(300, 'hint'), numbered(300, 'db'));
  const [context, sql] = toolsFor(offer) as any[];
  expect(context.inputSchema.properties.context_hint.description).toMatch(
    /hint_0\(id\).* more .*list/,
  );
  expect(sql.inputSchema.properties.source.description).toMatch(/db_0 \(PostgreSQL\).* more/);
  expect(context.inputSchema.properties.list.type).toBe('boolean');
  expect(instructionsFor(offer)).toContain('list=true');
  expect(hintsText(offer, '')).toContain('hint_299(id)');
});

test('a key that may not use the default scope is asked for one', () => {
  const offer = { ...offerOf([], ['shop']), caller: { ...LOCAL_CALLER, scopes: ['project_*'] } };
  for (const { inputSchema } of toolsFor(offer)) expect(inputSchema.required).toContain('scope_id');
  expect(instructionsFor(offer)).toContain('scope_id that matches project_*.');
});

test('a listing too long for one result puts what matches the question first', () => {
  const text = hintsText(offerOf(numbered(6000, 'hint'), []), 'hint_5999');
  expect(text.split('\n')[1]).toBe('hint_5999(id)');
  expect(text).toMatch(/\[\d+ more;/);
});

test('every advertised param is one that the tool hands to a method of the table', () => {
  const methods = {
    get_context: ['mcp.context'],
    sql_query: ['sql.query'],
    knowledge_propose: ['knowledge.put'],
    chain_read: ['chain.render', 'chain.get'],
    chain_append: ['chain.append', 'chain.inject'],
    chain_fork: ['chain.fork'],
    chain_update: ['chain.update'],
  } as const;
  const tools = toolsFor(offerOf(['own'], ['a', 'b']));
  expect(tools.map(({ name }) => name)).toEqual([...TOOLS.keys()]);
  for (const { name, inputSchema } of tools) {
    const known = methods[name as keyof typeof methods].flatMap((method) =>
      Object.keys(methodTable[method].params.shape),
    );
    expect([...known, 'params', 'list', 'offset', 'summary', ...ENTRY_ARGUMENTS]).toEqual(
      expect.arrayContaining(Object.keys(inputSchema.properties!)),
    );
  }
});

test('no param that a tool advertises is ignored as a stray', () => {
  for (const { name, inputSchema } of toolsFor(offerOf(['own'], ['a', 'b']))) {
    const advertised = Object.keys(inputSchema.properties ?? {});
    expect(advertised.filter((param) => !TOOLS.get(name)!.arguments.has(param))).toEqual([]);
  }
});
