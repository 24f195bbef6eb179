import type { Catalogue, SourceInfo } from '@hintgate/protocol';
import { namePatterns } from '@hintgate/masking/mask-patterns';
import { namesIn } from '@hintgate/sql/tokens';
import { dialectOf } from '@hintgate/sql/dialects';

/**
 * Returns a test for past statements that name hidden data. Such a statement ran before the data was
 * hidden, or through another source on the same database. The catalogue lists what is hidden because
 * it derives from something hidden, and the patterns also cover what has been dropped since.
 */
export function namesHiddenData(
  { hidden = [] }: Catalogue,
  source: SourceInfo,
): (sql: string) => boolean {
  const { hide = [] } = source;
  if (hide.length === 0) return () => false;
  const patterns = namePatterns(hide);
  return (sql) => {
    const names = namesIn(sql, dialectOf(source));
    const all = [...names];
    return (
      hidden.some((together) => together.every((name) => names.has(name))) ||
      all.some((name) => patterns.namesColumn(all, name))
    );
  };
}
