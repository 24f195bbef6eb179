import { methodTable, type MethodSpec } from '@hintgate/protocol';
import * as z from 'zod';
import { parseParams } from './params';

/** Where a schema takes a list that is not refused by its length, before its items are checked. */
function unboundedLists(schema: z.ZodType, where: string, parent?: any): string[] {
  const { def } = schema._zod as any;
  const inner = Object.entries<any>({ ...def, ...def.shape }).flatMap(([key, value]) =>
    [value].flat().flatMap((part) => {
      const name = def.shape?.[key] ? `${where} ${key}` : where;
      return part instanceof z.ZodType ? unboundedLists(part, name, def) : [];
    }),
  );
  const isList = def.type === 'array' || (def.type === 'tuple' && def.rest);
  const isBounded = parent?.type === 'pipe' && z.toJSONSchema(schema, OPTIONS).maxItems;
  return isList && !isBounded ? [where, ...inner] : inner;
}

const OPTIONS = { io: 'input', unrepresentable: 'any' } as const;

test("every list in every method's params is made with listOf", () => {
  const specs = Object.entries<MethodSpec>(methodTable);
  expect(specs.flatMap(([name, { params }]) => unboundedLists(params, name))).toEqual([]);
  const careless = z.object({ a: z.union([z.string(), z.array(z.int()).max(5)]).optional() });
  expect(unboundedLists(careless, 'new')).toEqual(['new a']);
});

test('a list past its limit is one fault, however many of its items are wrong', async () => {
  const params = { chain_id: 'a', roles: Array(1_000_000).fill('robot') };
  const spec = methodTable['chain.render'];
  expect(spec.params.safeParse(params).error?.issues).toHaveLength(1);
  await expect(parseParams(spec, params)).rejects.toThrow('"roles": expected at most 100 items');
});

test('a long list is checked in slices, with the same result and the same faults', async () => {
  const spec = methodTable['documents.put'];
  const documents = (metadata: unknown): any[] =>
    Array.from({ length: 250 }, (_, id) => ({ id, text: 'a', metadata }));
  expect(await parseParams(spec, { documents: documents('{"a":1}') })).toEqual({
    scope_id: 'default',
    documents: documents({ a: 1 }),
  });
  const wrong = documents({}).with(234, { id: 1 });
  await expect(parseParams(spec, { documents: wrong })).rejects.toThrow(
    '"documents[234].text" is missing',
  );
});
