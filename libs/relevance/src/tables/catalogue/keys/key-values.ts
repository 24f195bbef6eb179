import type { ColumnProfile, KeySketch } from '@hintgate/protocol';
import type { Key, Node } from '../node';

/** One column of one table. */
export interface Place {
  node: Node;
  column: string;
}

export const keyOf = (child: Place, parent: Place): Key => ({
  child: child.node,
  columns: [child.column],
  parent: parent.node,
  references: [parent.column],
  inferred: true,
});

/** What types and stored values say of a guess that one column points to another. */
export type Fit =
  | { kind: 'impossible' }
  | { kind: 'untested' }
  /** `found` is the share of the child's keys in the parent, and `used` the reverse. */
  | { kind: 'tested'; found: number; used: number; keys: number };

const TYPES = {
  never: /^(?:date|time|bool|json|interval|geo)|\[\]$/i,
  number: /^(?:\w*int(?!erval)|\w*serial|num|dec|real|floa|doub)/i,
  text: /char|text|string|clob|uuid/i,
};
/** Fewer rows than this may all differ by chance. */
const ROWS_TO_SHOW_UNIQUE = 20;

const profileAt = ({ node, column }: Place): ColumnProfile | undefined =>
  node.profile?.columns.find((one) => one.column === column);

export const sketchAt = (place: Place): KeySketch | undefined => profileAt(place)?.sketch;

function typeAt({ node, column }: Place): string | undefined {
  const type = node.table.columns.find(({ name }) => name === column)?.type ?? '';
  return Object.entries(TYPES).find(([, pattern]) => pattern.test(type))?.[0];
}

const isReadWhole = ({ profile, table }: Node): boolean =>
  Boolean(profile?.complete) && !table.row_security;

/** Whether some key was read in more than one row. */
export function repeats(place: Place): boolean {
  const sketch = sketchAt(place);
  return sketch !== undefined && sketch.keys < sketch.cells;
}

/** Whether every row that was read has a key. A tree has roots, so its column of parents has not. */
export const isAlwaysFilled = (place: Place): boolean =>
  (sketchAt(place)?.cells || -1) === place.node.profile?.rowsRead;

/** Whether the table has rows, and none of them a key in this column. */
export const isNeverFilled = (place: Place): boolean =>
  Boolean(place.node.profile?.rowsRead) &&
  (profileAt(place)?.holds === 'nothing' || sketchAt(place)?.keys === 0);

/** Whether no two rows have the same values in these columns, by declaration or by all its rows. */
export function isUnique(node: Node, columns: string[]): boolean {
  const { primary_key, indexes } = node.table;
  const declared = indexes.filter(({ unique, where }) => unique && !where);
  const isCovered = (key: string[]): boolean =>
    key.length > 0 && key.every((column) => columns.includes(column));
  if (isCovered(primary_key) || declared.some((index) => isCovered(index.columns))) return true;
  return columns.some((column) => {
    const { cells = 0, keys } = sketchAt({ node, column }) ?? {};
    return isReadWhole(node) && cells >= ROWS_TO_SHOW_UNIQUE && keys === cells;
  });
}

/** The share of the child's keys that the parent has, if the sketches can tell. */
function shareFound(child: KeySketch, parent: KeySketch): number | undefined {
  const highest = parent.hashes.length < parent.keys ? parent.hashes.at(-1)! : Infinity;
  const comparable = child.hashes.filter((hash) => hash <= highest);
  const kept = new Set(parent.hashes);
  const found = comparable.filter((hash) => kept.has(hash)).length;
  if (comparable.length >= Math.min(3, child.keys)) return found / comparable.length;
  if (!child.range || !parent.range) return found > 0 ? found / comparable.length : undefined;
  const [least, greatest] = parent.range;
  return child.range.filter((end) => end >= least && end <= greatest).length / 2;
}

export function fitOf(child: Place, parent: Place): Fit {
  const [own, theirs] = [sketchAt(child), sketchAt(parent)];
  if (own?.keys && isReadWhole(parent.node) && parent.node.profile!.rowsRead === 0)
    return { kind: 'impossible' };
  if (own?.keys && theirs?.keys) {
    const found = shareFound(own, theirs);
    // A key that is missing from a partly read parent may be in the rest of it.
    if (found !== undefined && (isReadWhole(parent.node) || found > 0)) {
      const share = isReadWhole(parent.node) ? found : 1;
      const used = Math.min(1, (share * own.keys) / theirs.keys);
      return { kind: 'tested', found: share, used, keys: own.keys };
    }
  }
  const held = [child, parent].map((place) => profileAt(place)?.holds ?? 'nothing');
  const [a, b] = held.includes('nothing') ? [typeAt(child), typeAt(parent)] : held;
  const differ = a !== undefined && b !== undefined && a !== b;
  return { kind: differ || a === 'never' || a === 'prose' ? 'impossible' : 'untested' };
}
