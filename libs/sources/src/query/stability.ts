import type { Catalogue, Dialect } from '@hintgate/protocol';
import { readStatement } from '@hintgate/sql/read-statement';
import { tablePaths } from '@hintgate/sql/statement';
import { namesIn } from '@hintgate/sql/tokens';
import { changesByItself } from '../database/volatility';

/**
 * Whether a statement gives the same rows for as long as the data version is the same: it reads
 * only plain tables that the catalogue lists, and nothing that changes with no write.
 */
export function dependsOnDataAlone(sql: string, dialect: Dialect, { tables }: Catalogue): boolean {
  const plain = new Set(
    tables
      .filter(({ kind, volatile }) => !volatile && (kind === 'table' || kind === 'partitioned'))
      .map(({ name }) => name.toLowerCase()),
  );
  const isPlain = (path: string[]): boolean => {
    const isInDefaultSchema = path.length === 2 && path[0]?.toLowerCase() === dialect.defaultSchema;
    return plain.has(
      path
        .slice(isInDefaultSchema ? 1 : 0)
        .join('.')
        .toLowerCase(),
    );
  };
  // SQLite's `IN name` reads a table with no FROM.
  const names = namesIn(sql, dialect);
  return (
    !changesByItself(sql, dialect) &&
    !tables.some(({ name, volatile }) => volatile && names.has(name.toLowerCase())) &&
    tablePaths(readStatement(sql, dialect)).every(isPlain)
  );
}
