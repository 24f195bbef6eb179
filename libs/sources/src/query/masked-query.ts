import {
  HintgateError,
  type Database,
  type JsonObject,
  type Rows,
  type Statement,
  type Work,
} from '@hintgate/protocol';
import { cellMasks } from '@hintgate/masking/mask-rows';

const NAME_ADVICE = / (?:Did you mean|The schema hint) .*/s;

/** The errors whose message is the database's own, and so may quote a stored value. */
const QUOTING_REASONS = ['sql_error', 'unknown_table', 'unknown_column', 'source_failed'];

/** A caller who is granted only this source must learn no other name of its database. */
function withoutSuggestion({ kind, reason, message }: HintgateError): HintgateError {
  return new HintgateError(
    kind,
    reason,
    message.replace(NAME_ADVICE, " Correct the source's sql."),
  );
}

/** A failure that also comes when no row is read cannot quote one, and only such a one is shown. */
async function safeToShow(
  error: unknown,
  database: Database,
  statement: Statement,
  work: Work,
): Promise<unknown> {
  if (!(error instanceof HintgateError) || !QUOTING_REASONS.includes(error.reason)) return error;
  const sql = `SELECT * FROM (${statement.sql.trim().replace(/;$/, '')}\n) AS no_rows LIMIT 0`;
  const withoutRows = await database.query({ ...statement, sql }, work).catch((it: unknown) => it);
  if (withoutRows instanceof HintgateError && withoutRows.message === error.message)
    return error.reason.startsWith('unknown_') ? withoutSuggestion(error) : error;
  return new HintgateError(
    error.kind,
    error.reason,
    "The statement failed. The database's message is left out, since it may quote stored data. Run the statement with sql.query to see it.",
  );
}

/** Runs a statement from the config. `masked` has its rows, masked as samples are. */
export async function maskedQuery(
  database: Database,
  given: Omit<Statement, 'configured'>,
  work: Work,
): Promise<Rows & { masked: JsonObject[] }> {
  const statement = { ...given, configured: true };
  const result = await database.query(statement, work).catch(async (error: unknown) => {
    throw await safeToShow(error, database, statement, work);
  });
  if (!result.origins) throw new Error('The database did not say where the rows come from.');
  // In `SELECT value FROM settings WHERE key = :name`, the param says what the value is.
  const labels = Object.values(given.args ?? {}).filter((it) => typeof it === 'string');
  const masks = cellMasks(result, result.origins, labels);
  const masked = result.rows.map((row) =>
    Object.fromEntries(
      masks.map(({ byColumn, byLabel }, at) => [
        result.columns[at]!.name,
        byLabel(byColumn(row[at] ?? null), row),
      ]),
    ),
  );
  return { ...result, masked };
}
