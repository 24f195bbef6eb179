// Look-ups differ only in their literals, and reading each would cost more than running it. So what
// is learnt of one statement is kept under its shape, which the others share.
import { maskOfKind } from './mask';
import { isSensitive, kindOfName } from './mask-names';

/** Masked beside any sensitive column, and nowhere else. */
const PROBE = '111111';
const SHAPES = { kept: 1000, chars: 1000 };

const QUOTED_NAME = /"[\w \u0080-\uffff]+"|`[\w \u0080-\uffff]+`|\[[\w \u0080-\uffff]+\]/;
const LITERAL = /'[^'\\$]*'(?!')|(?<![\w\u0080-\uffff])\d+(?:\.\d+)*[a-z]?/;
/** After one of these, dialects may disagree on where the literals are, or one may name a column. */
const UNCERTAIN = /["'`[#$\\]|--|\/\*|->|>>/;
const PIECE = new RegExp(`${QUOTED_NAME.source}|(${LITERAL.source})|(${UNCERTAIN.source})`, 'gi');

/**
 * The statement with a probe for each literal. Undefined unless every dialect finds the same
 * literals in it, and none of them `matters` by itself.
 */
export function shapeOf(sql: string, matters?: (literal: string) => boolean): string | undefined {
  let shape = '';
  let done = (PIECE.lastIndex = 0);
  for (let found; (found = PIECE.exec(sql));) {
    const { 1: literal, 2: uncertain, index } = found;
    if (uncertain || (literal && matters?.(literal))) return undefined;
    if (!literal) continue;
    shape += sql.slice(done, index) + (literal.startsWith("'") ? `'${PROBE}'` : PROBE);
    done = PIECE.lastIndex;
  }
  return shape + sql.slice(done);
}

/** It is masked for its form, or it names what another literal holds: `key = 'smtp_password'`. */
function mattersByItself(literal: string): boolean {
  if (!literal.startsWith("'")) return literal.length > 8 || Number.isNaN(Number(literal));
  const text = literal.slice(1, -1);
  return isSensitive(kindOfName(text)) || maskOfKind('other', text) !== text;
}

/** Masks as `mask` does, but returns at once a statement in whose shape nothing is masked. */
export function skippingHarmlessShapes(mask: (sql: string) => string): (sql: string) => string {
  const harmless = new Map<string, boolean>();
  return (sql) => {
    const shape = sql.length > SHAPES.chars ? undefined : shapeOf(sql, mattersByItself);
    if (shape === undefined) return mask(sql);
    let isHarmless = harmless.get(shape);
    if (isHarmless === undefined) {
      if (harmless.size >= SHAPES.kept) harmless.clear();
      harmless.set(shape, (isHarmless = mask(shape) === shape));
    }
    return isHarmless ? sql : mask(sql);
  };
}
