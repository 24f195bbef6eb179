import { shapesOf } from './table-shapes';

function versionWith(keys: number, cells: number) {
  const sketch = { keys, cells, hashes: [] };
  const column = { column: 'user_id', filled: 100, distinct: keys, holds: 'integers', sketch };
  const profile: any = { rowsRead: 100, complete: true, columns: [column], values: [] };
  return shapesOf(new Map([['orders', profile]]), true).version;
}

test('the shape changes when a column gets its first keys, many more, or a repeated one', () => {
  const versions = [versionWith(0, 0), versionWith(5, 5), versionWith(5, 6), versionWith(40, 90)];
  expect(new Set(versions).size).toBe(4);
  expect(versionWith(41, 95)).toBe(versionWith(40, 90));
});
