import type { Table } from '@hintgate/protocol';
import { fold } from '../../terms';

const QUOTED_PART = /"((?:[^"]|"")*)"|`([^`]*)`|\[([^\]]*)\]|'([^']*)'/g;
const DEFAULT_SCHEMA = /^(?:main|public)\./i;

const unquoted = (name: string): string =>
  name.replace(QUOTED_PART, (_all, double?: string, ...others: (string | undefined)[]) =>
    double === undefined
      ? (others[0] ?? others[1] ?? others[2] ?? '')
      : double.replaceAll('""', '"'),
  );
const withoutSchema = (name: string): string => name.slice(name.indexOf('.') + 1);

/** Finds tables by their names as people type them. */
export class TableNames {
  private readonly exact = new Map<string, Table>();
  /** Each with its dot. Filled along with `loose`. */
  private readonly schemas = new Set<string>();
  /** Null where several tables answer to the spelling. */
  private loose?: Map<string, Table | null>;

  constructor(tables: Table[]) {
    for (const table of tables) this.exact.set(table.name, table);
  }

  find(typed: string): Table | undefined {
    const exact = this.exact.get(typed);
    if (exact) return exact;
    const name = unquoted(typed.trim());
    const found = this.spelled(name) ?? this.spelled(name.replace(DEFAULT_SCHEMA, ''));
    if (found || !name.includes('.')) return found;
    // The qualifier may be the database's own name, but another schema's table is no answer.
    const rest = withoutSchema(name);
    const inner = this.spelled(rest.replace(DEFAULT_SCHEMA, ''));
    if (!inner || rest.includes('.')) return inner;
    const schema = fold(name.slice(0, -rest.length));
    return inner.name.includes('.') || this.schemas.has(schema) ? undefined : inner;
  }

  private spelled(name: string): Table | undefined {
    return this.exact.get(name) ?? (this.loose ??= this.looseNames()).get(fold(name)) ?? undefined;
  }

  private looseNames(): Map<string, Table | null> {
    const whole = new Map<string, Table | null>();
    const bare = new Map<string, Table | null>();
    for (const table of this.exact.values()) {
      const name = fold(table.name);
      if (!whole.has(name)) whole.set(name, table);
      if (!name.includes('.')) continue;
      const last = withoutSchema(name);
      this.schemas.add(name.slice(0, -last.length));
      bare.set(last, bare.has(last) ? null : table);
    }
    return new Map([...bare, ...whole]);
  }
}
