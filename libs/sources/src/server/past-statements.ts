import {
  HintgateError,
  type CountedStatement,
  type Deadline,
  type PastStatements,
} from '@hintgate/protocol';
import { OWN_ALIAS } from '@hintgate/sql/own-alias';
import type { Server } from './server';
import type { Fetched } from './session';

/** The most statements that are read from a server's statistics. */
export const MOST_COUNTED = 20_000;

export const noStatistics = (message: string): HintgateError =>
  new HintgateError('params', 'no_statistics', message);

/** From rows of a text and a count. */
export const countedIn = ({ rows }: Fetched): CountedStatement[] =>
  rows.map(([sql, count]) => ({ sql: String(sql), count: Number(count) }));

export async function pastStatements(server: Server, deadline: Deadline): Promise<PastStatements> {
  const { statements, note } = await server.read(deadline, (run) =>
    server.engine.pastStatements(run),
  );
  return { statements: statements.filter(({ sql }) => !sql.includes(OWN_ALIAS)), note };
}
