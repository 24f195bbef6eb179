import type { Item, PastQuery, QueryParams } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { sqlTokens } from '@hintgate/sql/tokens';
import { dialectOf } from '@hintgate/sql/dialects';
import type { Focus, OpenDatabase } from '../database/database-group';
import { lazyForm, type Hint, type HintResult } from '../hint';
import { boundValues } from '../history/bound-values';
import type { StepContext } from '../plan';
import { tableName } from './sql-names';

/** Queries returned without `limit`: for a question, and otherwise. */
const USUAL = { asked: 3, recent: 10 };
/** One common word in common does not make a past question similar. */
const USUAL_THRESHOLD = 0.3;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const JOINS_STATED = 6;

export const historyHint: Hint = {
  name: 'history',
  description: "This scope's past queries on the same tables, values or question",
  params: {},
  dependsOn: [],
  weight: 1,
  availableTo: (_caller, databases) => databases > 0,
  plan: ({ databases }) => databases.hint('history', false, resolve),
};

function resolve(focus: Focus, step: StepContext): HintResult | Promise<HintResult> {
  const { request } = step;
  // Ranking goes on without a store that is down, but this hint must say that it is.
  const unread = focus.databases.filter(
    ({ database }) => database.history.known(request, database.source.info).readAt === 0,
  );
  if (unread.length === 0) return related(focus, step);
  const reads = unread.map(async ({ database }) =>
    database.history.current(request, database.source.info),
  );
  return Promise.all(reads).then(() => related(focus, step));
}

function related(focus: Focus, { request }: StepContext): HintResult {
  const {
    question,
    query: sql,
    relevance_threshold: threshold = question ? USUAL_THRESHOLD : 0,
  } = request.params;
  const limit = request.params.limit ?? (question ? USUAL.asked : USUAL.recent);
  const values = [...(boundValues((request.params as QueryParams).args)?.values() ?? [])];
  const found: { score: number; item: Item }[] = [];
  const joins: string[] = [];
  for (const database of focus.databases) {
    const tables = focus.tables
      .filter(
        ({ source, role }) =>
          source === database.name && role !== 'neighbour' && role !== 'overview',
      )
      .map(({ table }) => table.name);
    const about = { question, tables, sql, values };
    for (const past of database.usage.related(about, limit)) {
      if (past.score < threshold) continue;
      found.push({ score: past.score, item: itemOf(past.query, past.tables, database) });
    }
    for (const join of database.usage
      .joinedWith(tables, Date.now() - WEEK_MS)
      .slice(0, JOINS_STATED)) {
      joins.push(
        `${tableName(database.index, join.table)} with ${tableName(database.index, join.with)} ×${join.count}`,
      );
    }
  }
  if (focus.databases.length > 1) found.sort((a, b) => b.score - a.score);
  return {
    items: found.slice(0, limit).map(({ item }) => item),
    notes: joins.length > 0 ? [`Joined in the last 7 days: ${joins.join(', ')}`] : undefined,
    failure: focus.failure,
    cached: false,
  };
}

/** SQL on one line. A line comment would swallow the rest of it, so comments go. */
function compact(sql: string, database: OpenDatabase): string {
  let text = '';
  let end = 0;
  for (const token of sqlTokens(sql, dialectOf(database.database.source.info))) {
    if (token.kind === 'comment') continue;
    text +=
      (text && token.start > end ? ' ' : '') + token.text.replace(/[\n\r\u0085\u2028\u2029]/g, ' ');
    end = token.start + token.text.length;
  }
  return text;
}

const rendered = new WeakMap<PastQuery, Item>();

function itemOf(query: PastQuery, tables: string[], database: OpenDatabase): Item {
  let item = rendered.get(query);
  if (item) return item;
  const { sql, question, count } = query;
  const at = new Date(query.at).toISOString().replace(/\.\d+/, '');
  const about = [count > 1 ? `×${count}` : '', question ? clip(oneLine(question), 200) : ''].filter(
    Boolean,
  );
  const form = lazyForm(
    () => `${compact(sql, database)}${about.length > 0 ? ` -- ${about.join(' ')}` : ''}`,
    () => ({
      query: sql,
      question: question ?? undefined,
      tables,
      count,
      at,
      context_source: database.name,
    }),
  );
  rendered.set(query, (item = { source: database.name, forms: [form] }));
  return item;
}
