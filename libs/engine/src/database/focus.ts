import { invalidParams, type ContextParams, type HintgateError } from '@hintgate/protocol';
import { knowledgeEvidence } from '@hintgate/relevance/tables/evidence/knowledge-evidence';
import { passageCitations } from '@hintgate/relevance/tables/evidence/passage-evidence';
import { selectTables } from '@hintgate/relevance/tables/select-tables';
import type {
  ChosenTable,
  Selection,
  SelectionRequest,
} from '@hintgate/relevance/tables/selection';
import { clip } from '@hintgate/text/clip';
import { didYouMean } from '@hintgate/text/nearest';
import { inSharedTurn } from '@hintgate/text/pace';
import { citationOf, recall, type Recalled } from '../knowledge/recall';
import { meaningOf, NO_MEANING } from '../meaning/question-meaning';
import { valueOf, type Outcome } from '../outcome';
import { derivedStep, type PlanStep, type StepContext } from '../plan-step';
import { bestPassages, type SearchIndexStep } from '../search-index';
import type { Database, OpenDatabase } from './database';

/** The tables that a request is about. All the hints about databases follow it. */
export interface Focus extends Selection {
  databases: OpenDatabase[];
  /** How many tables those have, chosen or not. */
  tableCount: number;
  databaseOf(chosen: Pick<ChosenTable, 'source'>): OpenDatabase;
  /** The team's terms and verified queries that the question calls up. */
  recalled: Recalled[];
  /** Says that embeddings are set up, but could not be used. */
  meaningNote: string | undefined;
  /** The first database that could not be read, where others could. */
  failure: HintgateError | undefined;
}

/** The step that ranks the tables of these databases together. */
export function focusStep(databases: Database[], searchIndex?: SearchIndexStep): PlanStep<Focus> {
  const signals = databases.map((database) => database.signals);
  if (!searchIndex)
    return derivedStep({
      id: 'focus',
      needs: signals,
      run: (opened, context) => focusOn(opened, [], context),
    });
  return derivedStep({
    id: 'focus',
    needs: [searchIndex, ...signals],
    run: async ([confirmed, ...opened], context) =>
      focusOn(opened, await bestPassages(valueOf(confirmed).index, context), context),
  });
}

async function focusOn(
  opened: Outcome<OpenDatabase>[],
  passages: string[],
  context: StepContext,
): Promise<Focus> {
  const { params } = context.request;
  const databases = opened.map(({ value }) => value).filter((value) => value !== undefined);
  const failure = opened.find(({ error }) => error)?.error;
  if (failure && databases.length === 0) throw failure;

  const { question, limit, relevance_threshold: threshold } = params;
  const pinned = await pinnedTables(params, databases, failure);
  const sources = databases.map(
    ({ snapshot, values, ranking, history, knowledge: { layers } }) => ({
      name: snapshot.name,
      index: ranking.index,
      values: values.index,
      usage: history.usage,
      verified: layers && [layers.files.queryIndex, layers.accepted.queryIndex],
    }),
  );
  const recalled: Recalled[] = [];
  const vectors = databases.map((database) => database.vectors);
  const hasMeaning = question?.trim() && vectors[0]?.embeddings;
  const meaning = hasMeaning ? await meaningOf(vectors, sources, context) : NO_MEANING;
  const citations = passageCitations(passages, sources);
  for (const [at, { knowledge, snapshot }] of databases.entries()) {
    const { layers } = knowledge;
    if (!layers) continue;
    const own = await inSharedTurn(() => recall(layers, snapshot.name, context, meaning));
    recalled.push(...own);
    citations.push(...own.map((one) => citationOf(one, sources[at]!)));
  }
  const selection = await inSharedTurn(() => {
    // Nobody waits any more for a request whose time ran out before its turn came.
    if (context.requestDeadline.reason) throw context.requestDeadline.reason;
    const further = [knowledgeEvidence(citations), ...meaning.evidence];
    return selectTables({ question, pinned, limit, threshold }, sources, further);
  });
  const databaseOf: Focus['databaseOf'] = ({ source }) =>
    databases.find(({ snapshot }) => snapshot.name === source)!;
  const tableCount = sources.reduce((sum, { index }) => sum + index.tables.length, 0);
  return {
    tables: selection.tables,
    isVague: selection.isVague,
    others: selection.others,
    runnersUp: selection.runnersUp,
    tableCount,
    databases,
    databaseOf,
    recalled,
    meaningNote: meaning.note,
    failure,
  };
}

async function pinnedTables(
  { table_name: names = [], query }: ContextParams,
  databases: OpenDatabase[],
  failure: HintgateError | undefined,
): Promise<SelectionRequest['pinned']> {
  const pinned = (typeof names === 'string' ? [names] : names).flatMap((name) =>
    tablesNamed(name, databases, failure),
  );
  if (query === undefined) return pinned;
  for (const {
    snapshot: { name: source, indexed, dialect },
  } of databases) {
    for (const table of await indexed.index.tablesIn(query, dialect)) {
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
  const found = databases.flatMap(
    ({
      snapshot: {
        name: source,
        indexed: { index },
      },
    }) => {
      const unqualified = name.startsWith(`${source}.`) && name.slice(source.length + 1);
      const table = index.find(name) ?? (unqualified ? index.find(unqualified) : undefined);
      return table ? [{ source, table: table.name }] : [];
    },
  );
  if (found.length > 0) return found;
  if (name.includes(',')) {
    return name.split(',').flatMap((part) => tablesNamed(part.trim(), databases, failure));
  }
  // It may be in the database that could not be read.
  if (failure) throw failure;
  const indexes = databases.map(({ ranking }) => ranking.index);
  const meant = indexes.map((index) => index.meantBy(name)).find(Boolean);
  const known = indexes.flatMap(({ tables }) => tables.map((table) => table.name));
  const suggestion = meant ? ` Did you mean "${meant.name}"?` : didYouMean(name, known);
  throw invalidParams(
    'unknown_table',
    `There is no table "${clip(name, 256)}".${suggestion} Leave table_name out to list the tables.`,
  );
}
