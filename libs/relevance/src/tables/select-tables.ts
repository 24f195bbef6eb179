import { termsOf } from '../terms';
import type { ChosenTable, Selection, SelectionRequest } from './selection';
import type { TableIndex } from './table-index';
import type { Usage } from './usage';
import type { ValueIndex } from './value-index';

export interface RankedSource {
  name: string;
  index: TableIndex;
  values: ValueIndex;
  usage: Usage;
}

export function selectTables(request: SelectionRequest, sources: RankedSource[]): Selection {
  const asked = new Set(termsOf(request.question ?? ''));
  const all = sources.flatMap(({ name, index }) =>
    index.tables.map((table): ChosenTable => {
      const pinned = request.pinned.some((pin) => pin.source === name && pin.table === table.name);
      const matches = termsOf(table.name).some((term) => asked.has(term));
      const role = pinned ? 'pinned' : matches ? 'match' : 'overview';
      return { source: name, table, score: 1, role, columns: [], values: [], why: () => [] };
    }),
  );
  const chosen = ['pinned', 'match'].flatMap((role) => all.filter((one) => one.role === role));
  return { tables: (chosen.length ? chosen : all).slice(0, request.limit), joins: [] };
}
