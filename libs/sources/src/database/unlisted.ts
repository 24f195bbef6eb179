import type { Catalogue, Table } from '@hintgate/protocol';
import type { Hidden } from './hidden';

/** As much of a table as it takes to follow a value through it. */
function outlineOf({ name, kind, columns, ddl }: Table): Table {
  return {
    name,
    kind,
    columns: columns.map(({ name, generated }) => ({
      name,
      type: '',
      ...(generated && { generated }),
    })),
    primary_key: [],
    foreign_keys: [],
    indexes: [],
    ...(kind.endsWith('view') && ddl && { ddl }),
  };
}

/** The part of a catalogue for tables that SQL may read though they are not shown. */
export function unlistedTables(
  all: Table[],
  shown: Map<string, unknown>,
  hidden: Hidden,
): Pick<Catalogue, 'unlisted'> {
  const left = all.filter(({ name }) => !shown.has(name) && !hidden.tables.has(name));
  return left.length > 0 ? { unlisted: left.map(outlineOf) } : {};
}
