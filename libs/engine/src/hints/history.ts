import type {
  ContextParams,
  Dialect,
  Item,
  PastQuery,
  QueryParams,
  Section,
} from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import type { Focus } from '../database/focus';
import type { Hint } from '../hint';
import { LazyForm } from '../pack/measures';
import { boundValues } from '../history/bound-values';
import { memoize } from '../memoize';
import { valueOf } from '../outcome';
import { derivedStep } from '../plan-step';
import { sqlOnOneLine, tableName } from './sql-names';

/** Queries returned without `limit`: for a question, and otherwise. */
const USUAL = { asked: 3, recent: 10 };
/** One common word in common does not make a past question similar. */
const USUAL_THRESHOLD = 0.3;
const WEEK_MS = 7 * 24 * 60 * 60 * 1000;
const JOINS_STATED = 6;

export const historyHint: Hint = {
  name: 'history',
  description: "This scope's past queries on the same tables, values or question",
  weight: 1,
  local: true,
  availableTo: ({ databases }) => databases.length > 0,
  isDefault: () => true,
  plan: ({ focus }) =>
    derivedStep({
      id: 'history',
      needs: [focus],
      run: ([focused], { request }) => related(valueOf(focused), request.params),
    }),
};

function related(focus: Focus, params: ContextParams): Section {
  const {
    question,
    query: sql,
    relevance_threshold: threshold = question ? USUAL_THRESHOLD : 0,
  } = params;
  const limit = params.limit ?? (question ? USUAL.asked : USUAL.recent);
  const values = [...(boundValues((params as QueryParams).args)?.values() ?? [])];
  const found: { score: number; item: Item }[] = [];
  const joins: string[] = [];
  for (const { snapshot, history } of focus.databases) {
    // Ranking goes on without a store that is down, but this hint must say that it is.
    if (history.failure) throw history.failure;
    const {
      name,
      dialect,
      indexed: { index },
    } = snapshot;
    const tables = focus.tables
      .filter(({ source, role }) => source === name && role !== 'neighbour' && role !== 'overview')
      .map(({ table }) => table.name);
    const about = { question, tables, sql, values };
    for (const past of history.usage.related(about, limit)) {
      if (past.score < threshold) continue;
      found.push({
        score: past.score,
        item: itemOf(past.query, { tables: past.tables, source: name, dialect }),
      });
    }
    for (const join of history.usage
      .joinedWith(tables, Date.now() - WEEK_MS)
      .slice(0, JOINS_STATED)) {
      joins.push(
        `${tableName(index, join.table)} with ${tableName(index, join.with)} ×${join.count}`,
      );
    }
  }
  if (focus.databases.length > 1) found.sort((a, b) => b.score - a.score);
  return {
    items: found.slice(0, limit).map(({ item }) => item),
    notes: joins.length > 0 ? [`Joined in the last 7 days: ${joins.join(', ')}`] : undefined,
    failure: focus.failure,
  };
}

interface QueryFacts {
  tables: string[];
  source: string;
  dialect: Dialect;
}

const itemOf = memoize((query: PastQuery, { tables, source, dialect }: QueryFacts): Item => {
  const { sql, question, count } = query;
  const at = new Date(query.at).toISOString().replace(/\.\d+/, '');
  const about = [count > 1 ? `×${count}` : '', question ? clip(oneLine(question), 200) : ''].filter(
    Boolean,
  );
  const form = new LazyForm(
    () => `${sqlOnOneLine(sql, dialect)}${about.length > 0 ? ` -- ${about.join(' ')}` : ''}`,
    () => ({
      query: sql,
      question: question ?? undefined,
      tables,
      count,
      at,
      context_source: source,
    }),
  );
  return { source, forms: [form] };
});
