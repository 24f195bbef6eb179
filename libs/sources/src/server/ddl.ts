import type { Column } from '@hintgate/protocol';

export function columnDefinition(column: Column, quote: (name: string) => string): string {
  return [
    quote(column.name),
    column.type,
    column.generated && `GENERATED ALWAYS AS (${column.generated})`,
    column.not_null && 'NOT NULL',
    column.default && `DEFAULT ${column.default}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Neither server can give every table's CREATE statement in one query, so it is rebuilt. */
export function createTable(name: string, parts: string[]): string {
  return `CREATE TABLE ${name} (${parts.join(', ')})`;
}
