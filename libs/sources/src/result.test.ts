import { asJson } from './result';

test('a large result is copied as JSON would carry it', async () => {
  const row = (id: number) => ({ id, at: new Date(id), gone: undefined, list: [undefined, NaN] });
  const rows = Array.from({ length: 4000 }, (_, id) => row(id));
  const value = { nested: [[rows], () => 1], own: { toJSON: () => rows }, gone: undefined };
  expect(await asJson(value)).toStrictEqual(JSON.parse(JSON.stringify(value)));
  expect(await asJson([1n, undefined])).toEqual(['1', null]);
  expect(await asJson(undefined)).toBeNull();
});

test('a result past the limit is refused, however it is made up', async () => {
  const ring: any = { rows: Array(6000).fill('x'.repeat(100)) };
  ring.next = ring;
  for (const value of ['x'.repeat(9e6), Array(1e5).fill('表'.repeat(30)), ring])
    await expect(asJson(value)).rejects.toMatchObject({ reason: 'result_too_large' });
});
