import { countTokens } from '@hintgate/text/tokens';
import Sqlite from 'better-sqlite3';
import { applicationsIn } from './field/applications';

const RELATIONS = `sqlite_schema s WHERE s.type IN ('table', 'view') AND s.name NOT LIKE 'sqlite_%'`;

/** What it costs to give a model the whole schema, with no gateway. */
export default function evaluateDump(dataFolder: string) {
  const rows = applicationsIn(dataFolder).map(({ name, path }) => {
    const database = new Sqlite(path, { readonly: true });
    const tokensOf = (line: string) =>
      countTokens(database.prepare(`SELECT ${line} FROM ${RELATIONS}`).pluck().all().join('\n'));
    const tokens = {
      'CREATE statements': tokensOf(`s.sql || ';'`),
      'names alone': tokensOf(
        `s.name || ': ' || (SELECT group_concat(name, ' ') FROM pragma_table_info(s.name))`,
      ),
    };
    database.close();
    return [name, tokens];
  });
  console.log('Tokens in a dump of every table and view, counted as o200k_base.');
  console.table(Object.fromEntries(rows));
}
