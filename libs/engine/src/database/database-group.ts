import {
  invalidParams,
  type ContextParams,
  type DatabaseVersion,
  type HintgateError,
} from '@hintgate/protocol';
import { selectTables } from '@hintgate/relevance/tables/select-tables';
import type {
  ChosenTable,
  Selection,
  SelectionRequest,
} from '@hintgate/relevance/tables/selection';
import type { Usage } from '@hintgate/relevance/tables/usage';
import type { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { didYouMean } from '@hintgate/text/nearest';
import { dialectOf } from '@hintgate/sql/dialects';
import type { HintResult, HintTasks } from '../hint';
import { noteStale, valueOf, type Outcome, type Provenance } from '../outcome';
import type { StepContext, Task } from '../plan';
import type { Database, Schema } from './database';

/** A database whose catalogue this request has. */
export interface OpenDatabase extends Schema {
  name: string;
  database: Database;
  values: ValueIndex;
  usage: Usage;
  dataVersion: Outcome<string | null>;
}

/** The tables that a request is about. All three database hints follow it. */
export interface Focus extends Selection {
  databases: OpenDatabase[];
  databaseOf(table: ChosenTable): OpenDatabase;
  provenance: Provenance;
  /** The first database that could not be read, where others could. */
  failure: HintgateError | undefined;
}

/** The databases that one request ranks together. */
export class DatabaseGroup {
  readonly focus: Task<Focus>;

  constructor(readonly members: Database[]) {
    this.focus = {
      id: 'focus',
      needs: members.map((database) => database.signals),
      touchesSource: false,
      run: (step) => focusOn(members, step),
    };
  }

  /** The tasks of a hint that is made from the focus. */
  hint(
    id: string,
    touchesSource: boolean,
    run: (focus: Focus, step: StepContext) => HintResult | Promise<HintResult>,
  ): HintTasks {
    return {
      result: {
        id,
        needs: [this.focus],
        touchesSource,
        run: (step) => run(valueOf(step.outcomeOf(this.focus)), step),
      },
      stamps: this.members.map((database) => database.stamp),
      sources: this.members.map((database) => database.name),
    };
  }
}

function dataVersionOf(version: Outcome<DatabaseVersion>): Outcome<string | null> {
  if (version.error) return version;
  const { schema, data } = version.value;
  return { value: data === null ? null : `${schema} ${data}` };
}

function focusOn(members: Database[], { request, outcomeOf }: StepContext): Focus {
  const databases: OpenDatabase[] = [];
  const provenance: Provenance = { cached: true };
  let failure: HintgateError | undefined;
  for (const database of members) {
    const { value: schema, error } = outcomeOf(database.schema);
    failure ??= error;
    if (!schema) continue;
    provenance.cached &&= schema.cached;
    noteStale(provenance, schema.stale);
    databases.push({
      name: database.name,
      database,
      catalogue: schema.catalogue,
      index: schema.index,
      positions: schema.positions,
      viewsReadClock: schema.viewsReadClock,
      values: database.indexer.values,
      usage: database.history
        .known(request, database.source.info)
        .usage(schema.index, schema.catalogue),
      dataVersion: dataVersionOf(outcomeOf(database.version)),
    });
  }
  if (failure && databases.length === 0) throw failure;

  const { question, limit, relevance_threshold: threshold } = request.params;
  const pinned = pinnedTables(request.params, databases, failure);
  const { tables, joins } = selectTables({ question, pinned, limit, threshold }, databases);
  const databaseOf = ({ source }: ChosenTable): OpenDatabase =>
    databases.find(({ name }) => name === source) as OpenDatabase;
  return { tables, joins, databases, databaseOf, provenance, failure };
}

function pinnedTables(
  { table_name: names = [], query }: ContextParams,
  databases: OpenDatabase[],
  failure: HintgateError | undefined,
): SelectionRequest['pinned'] {
  const pinned = (typeof names === 'string' ? [names] : names).flatMap((name) =>
    tablesNamed(name, databases, failure),
  );
  if (query === undefined) return pinned;
  for (const { name: source, index, database } of databases) {
    for (const table of index.tablesIn(query, dialectOf(database.source.info))) {
      if (pinned.some((pin) => pin.source === source && pin.table === table.name)) continue;
      pinned.push({ source, table: table.name });
    }
  }
  return pinned;
}

function tablesNamed(
  name: string,
  databases: OpenDatabase[],
  failure: HintgateError | undefined,
): SelectionRequest['pinned'] {
  if (name.trim() === '') return [];
  const found = databases.flatMap(({ name: source, index }) => {
    const unqualified = name.startsWith(`${source}.`) && name.slice(source.length + 1);
    const table = index.find(name) ?? (unqualified ? index.find(unqualified) : undefined);
    return table ? [{ source, table: table.name }] : [];
  });
  if (found.length > 0) return found;
  if (name.includes(',')) {
    return name.split(',').flatMap((part) => tablesNamed(part.trim(), databases, failure));
  }
  // It may be in the database that could not be read.
  if (failure) throw failure;
  const known = databases.flatMap(({ catalogue }) => catalogue.tables.map((table) => table.name));
  throw invalidParams(
    'unknown_table',
    `There is no table "${name}".${didYouMean(name, known)} Leave table_name out to list the tables.`,
  );
}
