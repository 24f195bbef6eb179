import type { Account, Evidence } from './evidence/evidence';
import { historyEvidence } from './evidence/history-evidence';
import { readQuestion } from './evidence/question';
import { valueEvidence } from './evidence/value-evidence';
import { wordEvidence } from './evidence/word-evidence';
import { joinsAmong } from './ranker/joins';
import { rank, type RankedTable } from './ranker/rank';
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
  const { source, node, role, score, spare } = ranked;
  let known: Account[] | undefined;
  const accounts = (): Account[] => (known ??= evidence.map((one) => one.accountOf(source, node)));
  return {
    source: source.name,
    table: node.table,
    role,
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

/**
 * One ranking of the tables of all the sources, and the joins among those chosen. Words, stored
 * values and history always count. `further` is any other evidence that the caller has gathered.
 */
export function selectTables(
  request: SelectionRequest,
  sources: RankedSource[],
  further: Evidence[] = [],
): Selection {
  const question = readQuestion(request.question ?? '');
  const kinds = question.text ? [wordEvidence, valueEvidence, historyEvidence] : [historyEvidence];
  const evidence = [...kinds.map((gather) => gather(question, sources)), ...further];
  const findings = evidence.flatMap((one) => one.findings);
  const tables = rank(request, question, findings, sources).map((one) =>
    withAccounts(one, evidence),
  );
  return { tables, joins: sources.flatMap((source) => joinsAmong(tables, source)) };
}
