import type { Database, Deadline, Logger, Source } from '@hintgate/protocol';
import { UNREAD } from '../database/profile';
import { unknownTable } from '../database/unknown-names';
import { Layouts } from './layouts';
import { pastStatements } from './past-statements';
import { Queries } from './queries';
import { TableReader } from './table-reader';
import type { Server } from './server';
import type { ServerSettings } from './settings';

const NO_ROW_SHOWN = "Row security lets this source's role see none of its rows.";

export function serverSource(server: Server, settings: ServerSettings, log: Logger): Source {
  const layouts = new Layouts(server, settings, log);
  const queries = new Queries(server, layouts, settings.hide.length > 0);
  const read = <Result>(
    deadline: Deadline,
    use: (reader: TableReader) => Promise<Result>,
  ): Promise<Result> => server.read(deadline, (run) => use(new TableReader(server.engine, run)));

  const database: Database = {
    async version({ deadline }) {
      const { layout, commits } = await layouts.confirm(deadline);
      return { schema: layout.catalogue.version, data: layout.followsCommits ? commits : null };
    },
    catalogue: async ({ deadline }) => (await layouts.current(deadline)).catalogue,
    async estimates(tables, { deadline }) {
      const { shown } = await layouts.recent(tables, deadline);
      // Under row security a count misses rows, and statistics tell of rows that the role may not see.
      const relations = tables
        .map((table) => shown.get(table)?.relation)
        .map((relation) => (relation?.table.row_security ? undefined : relation));
      return read(deadline, (reader) => reader.estimates(relations));
    },
    async sample(table, { deadline }) {
      const { shown, origins, catalogue } = await layouts.current(deadline);
      const found = shown.get(table);
      if (!found) throw unknownTable(table, catalogue.tables, server.engine.dialect);
      const sample = await read(deadline, (reader) => reader.sample(found, origins));
      const seemsEmpty = found.table.row_security && sample.rows.length === 0;
      return seemsEmpty ? { ...sample, notes: sample.notes ?? [NO_ROW_SHOWN] } : sample;
    },
    async profile(table, { deadline }) {
      const { shown, origins } = await layouts.recent([table], deadline);
      const found = shown.get(table);
      if (!found) return UNREAD;
      const profile = await read(deadline, (reader) => reader.profile(found, origins));
      // The rows that a policy lets through are not all of them, so none does not mean empty.
      return found.table.row_security ? { ...profile, complete: false } : profile;
    },
    async review({ deadline }) {
      return { refusal: await queries.refusal(deadline), weakness: server.engine.weakness() };
    },
    pastStatements: ({ deadline }) => pastStatements(server, deadline),
    async query(statement, { deadline }) {
      const result = await queries.run(statement, deadline);
      if (!statement.configured) return result;
      const { origins } = await layouts.ofAllSchemas(deadline);
      return { ...result, origins: origins.ofResult(statement.sql, result.columns) };
    },
  };
  return { database, close: () => server.pool.close() };
}
