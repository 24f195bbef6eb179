import {
  HintgateError,
  invalidParams,
  KNOWLEDGE_LIMITS,
  type Call,
  type Handlers,
  type historyMethods,
  type knowledgeMethods,
  type PastQuery,
} from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { clip } from '@hintgate/text/clip';
import { digest } from '@hintgate/text/digest';
import { mapPaced, Pace } from '@hintgate/text/pace';
import type { Database } from '../database/database';
import { sqlOnOneLine } from '../hints/sql-names';
import { namesHiddenData } from '../history/hidden-names';
import { SQL_CHARS, type HistoryLog } from '../history/history-log';
import { mayWrite, type DatabaseFinder } from './granted-database';

const idOf = ({ sql }: PastQuery): string => `h_${digest(sql).slice(0, 12)}`;

/** A scope's history as the store has it now, and those of its queries that may be shown. */
async function openHistory(
  database: Database,
  scope: string,
  { caller: { tenant }, deadline }: Call,
): Promise<{ log: HistoryLog; shown: PastQuery[] }> {
  const { catalogue } = await deadline.race(database.currentCatalogue());
  const log = await deadline.race(database.currentHistory({ tenant, scope }));
  const isHidden = namesHiddenData(catalogue, database.source.info);
  const shown = await mapPaced(log.queries, (query) => (isHidden(query.sql) ? [] : [query]));
  return { log, shown: shown.flat().reverse() };
}

/** The queries with these ids, and those that read as this statement, whatever its spacing and comments. */
async function selected(
  database: Database,
  { log, shown }: Awaited<ReturnType<typeof openHistory>>,
  { ids = [], query }: { ids?: string[]; query?: string },
): Promise<PastQuery[]> {
  const dialect = dialectOf(database.source.info);
  const plain = (sql: string): string => sqlOnOneLine(sql, dialect).replace(/[\s;]+$/, '');
  const texts =
    query === undefined ? [] : [clip(query, SQL_CHARS), log.recordedForm(query)].map(plain);
  const wanted = new Set(ids);
  const found: PastQuery[] = [];
  const pace = new Pace();
  for (const past of shown) {
    if (wanted.has(idOf(past)) || (texts.length > 0 && texts.includes(plain(past.sql))))
      found.push(past);
    if (pace.due) await pace.pause();
  }
  return found;
}

export function historyHandlers(
  find: DatabaseFinder,
  put: Handlers<typeof knowledgeMethods>['knowledge.put'],
): Handlers<typeof historyMethods> {
  return {
    async 'history.list'({ source, scope_id, limit }, call) {
      const { shown } = await openHistory(find(source, call).database, scope_id, call);
      const entries = await mapPaced(shown.slice(0, limit), (past) => ({
        id: idOf(past),
        query: past.sql,
        question: past.question ?? undefined,
        count: past.count,
        at: new Date(past.at).toISOString(),
      }));
      return { entries, total: shown.length };
    },

    async 'history.verify'({ source, scope_id, id, query, question: given }, call) {
      const { database } = find(source, call, mayWrite);
      if ((id === undefined) === (query === undefined))
        throw invalidParams(
          'invalid_params',
          'Give either "id" or "query", to say which past query is right.',
        );
      const history = await openHistory(database, scope_id, call);
      const [past] = await selected(database, history, {
        ids: id === undefined ? [] : [id],
        query,
      });
      if (!past) {
        const message = `The history of the scope "${scope_id}" has no such query. history.list shows those that it has.`;
        throw new HintgateError('not_found', 'unknown_query', message);
      }
      const question = given?.trim() || past.question?.trim();
      if (!question)
        throw invalidParams(
          'question_required',
          'This query ran without a question. Give the "question" that it answers.',
        );
      const queries = [{ question: clip(question, KNOWLEDGE_LIMITS.textChars), sql: past.sql }];
      return put({ source: database.name, scope_id, propose: false, queries }, call);
    },

    async 'history.delete'({ source, scope_id, all, ...which }, call) {
      const { database } = find(source, call, mayWrite);
      if (all === (which.ids !== undefined || which.query !== undefined))
        throw invalidParams(
          'invalid_params',
          'Give "ids" or "query" to delete some queries, or else "all": true.',
        );
      const history = await openHistory(database, scope_id, call);
      const found = all ? history.shown : await selected(database, history, which);
      const doomed = all ? history.log.queries : found;
      await history.log.delete(
        doomed.map(({ sql }) => sql),
        call.deadline,
      );
      return { deleted: found.length };
    },
  };
}
