// Look-ups differ only in their literals, and reading each would cost more than running it. So what
// is learnt of one statement is kept under its shape, which the others share.

/** Masked beside any sensitive column, and nowhere else. */
const PROBE = '111111';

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
