import { HintgateError, invalidParams, messageOf, type Dialect } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { unknownColumn, unknownTable } from '../database/unknown-names';
import type { Address } from '@hintgate/connect/address';
import type { Fault } from './engine';
import type { Layout } from './layout';
import { notReadOnly } from './read-only';

function causeOf(error: Error): string {
  // When every address of a host refuses, the error that gathers them has no message.
  const first: unknown = error instanceof AggregateError ? error.errors[0] : error;
  return `${clip(messageOf(first), 1000).replace(/\.$/, '')}.`;
}

function connectionAdvice(cause: string): string {
  if (/certificate|altnames/i.test(cause)) {
    return "Set tls.ca to the authority that signed the server's certificate, and use the host name that is in it.";
  }
  if (/does not support (?:SSL|secure)/i.test(cause))
    return 'Turn TLS on in the server, or off in the source.';
  return 'Check its url, and that the server is running.';
}

/** A fault of the server or of the way to it, and not of a caller's statement. */
export function sourceError(
  source: string,
  address: Address,
  fault: Fault,
  error: Error,
): HintgateError {
  const cause = causeOf(error);
  switch (fault.kind) {
    case 'connection':
      return new HintgateError(
        'unavailable',
        'source_unreachable',
        `Source "${source}" cannot be reached: ${cause} ${connectionAdvice(cause)}`,
      );
    case 'login':
      return new HintgateError(
        'unavailable',
        'login_refused',
        `Source "${source}" refused the login: ${cause} Check its url and password${address.tls.use === 'disable' ? ', and whether the server requires TLS' : ''}.`,
      );
    case 'timeout':
      return new HintgateError(
        'timeout',
        'statement_timeout',
        `Source "${source}" stopped the statement: ${cause} Ask for less, or raise the source's timeout_ms.`,
      );
    default:
      return new HintgateError('failed', 'source_failed', `Source "${source}" failed: ${cause}`);
  }
}

/** Undefined where the statement is not to blame. */
export async function statementError(
  sql: string,
  dialect: Dialect,
  fault: Fault,
  error: Error,
  layout: () => Promise<Layout>,
): Promise<HintgateError | undefined> {
  switch (fault.kind) {
    case 'write':
      return notReadOnly(`The server refused the statement: ${causeOf(error)}`);
    case 'bad_sql':
      return invalidParams('sql_error', [causeOf(error), fault.advice].filter(Boolean).join(' '));
    case 'unknown_table':
      return unknownTable(fault.name, (await layout()).catalogue.tables, dialect);
    case 'unknown_column':
      return unknownColumn(fault.name, sql, (await layout()).catalogue.tables, dialect);
    case 'denied':
      return deniedError(fault.table, error, await layout(), dialect);
    default:
      return undefined;
  }
}

function deniedError(
  table: string | undefined,
  error: Error,
  layout: Layout,
  dialect: Dialect,
): HintgateError {
  const { visibility, access, catalogue } = layout;
  const exists = access.relations.some((it) => it.table.name === table);
  if (table !== undefined && !exists && !visibility.hidesTable(table)) {
    return unknownTable(table, catalogue.tables, dialect);
  }
  if (!visibility.hidesAnything) {
    return invalidParams('sql_error', `${causeOf(error)} The schema hint lists what can be read.`);
  }
  return invalidParams(
    'hidden_data',
    'The query reads data that is hidden. Use only the tables and columns that the schema hint lists, and name the columns in place of *.',
  );
}
