import type { Account, Evidence } from './evidence/evidence';
import { historyEvidence } from './evidence/history-evidence';
import { type Question, readQuestion } from './evidence/question';
import { valueEvidence } from './evidence/value-evidence';
import { wordEvidence } from './evidence/word-evidence';

import { rank, type RankedTable, type Ranking } from './ranker/rank';
import type { ChosenTable, RankedSource, Selection, SelectionRequest } from './selection';

const MOST_COLUMNS = 20;

const REASONS: Record<ChosenTable['role'], string> = {
  pinned: 'named by the request',
  match: 'fits the question',
  bridge: 'joins other chosen tables',
  neighbour: 'next to a chosen table',
  overview: 'part of an overview',
};

/** An overview may have thousands of tables, so accounts are asked for only when they are read. */
function withAccounts(ranked: RankedTable, evidence: Evidence[]): ChosenTable {
  const { source, node, role, chance, score, spare } = ranked;
  let known: Account[] | undefined;
  const accounts = (): Account[] => (known ??= evidence.map((one) => one.accountOf(source, node)));
  return {
    source: source.name,
    table: node.table,
    role,
    chance,
    score,
    spare,
    get values() {
      return accounts().flatMap(({ values = [] }) => values);
    },
    get columns() {
      const asked = new Set([
        ...this.values.map(({ column }) => column),
        ...accounts().flatMap(({ columns = [] }) => columns),
      ]);
      const joining = node.keys.flatMap((key) => (key.inferred ? key.columns : []));
      return [...new Set([...[...asked].slice(0, MOST_COLUMNS), ...joining])];
    },
    why: () => [
      ...new Set([
        spare ? 'may be needed too' : REASONS[role],
        ...accounts().flatMap(({ reasons }) => reasons),
      ]),
    ],
  };
}

/** Those that were weighed, by their chances, and then the rest by their priors. */
function othersIn(
  { chosen, chances }: Ranking,
  sources: RankedSource[],
  most: number,
): RankedTable[] {
  const taken = new Set(chosen.map(({ node }) => node));
  const weighed = [...chances]
    .filter(([{ node }]) => !taken.has(node))
    .sort(([, a], [, b]) => b - a)
    .map(([{ source, node }, chance]) => ({ source, node, chance }));
  for (const { node } of weighed) taken.add(node);
  const rest = sources.flatMap((source) =>
    source.index.graph.likeliestFirst
      .slice(0, weighed.length < most ? most + taken.size : 0)
      .filter((node) => !taken.has(node))
      .map((node) => ({ source, node, chance: 0 })),
  );
  const top = chosen[0]?.chance ?? 1;
  return [...weighed, ...rest].slice(0, most).map(({ source, node, chance }) => ({
    source,
    node,
    chance,
    score: chance / top,
    role: 'neighbour',
    spare: true,
  }));
}

/** Words, stored values and history. */
export function usualEvidence(question: Question, sources: RankedSource[]): Evidence[] {
  const kinds = question.text ? [wordEvidence, valueEvidence, historyEvidence] : [historyEvidence];
  return kinds.map((gather) => gather(question, sources));
}

/**
 * One ranking of the tables of all the sources. Words, stored
 * values and history always count. `further` is any other evidence that the caller has gathered.
 */
export function selectTables(
  request: SelectionRequest,
  sources: RankedSource[],
  further: Evidence[] = [],
): Selection {
  const question = readQuestion(request.question ?? '');
  const evidence = [...usualEvidence(question, sources), ...further];
  const findings = evidence.flatMap((one) => one.findings);
  const ranking = rank(request, question, findings, sources);
  const tables = ranking.chosen.map((one) => withAccounts(one, evidence));
  return {
    tables,
    others: (most) =>
      othersIn(ranking, sources, most).map(({ source, node, chance }) => ({
        source: source.name,
        table: node.table,
        chance,
      })),
    runnersUp: (most) => othersIn(ranking, sources, most).map((one) => withAccounts(one, evidence)),
  };
}
