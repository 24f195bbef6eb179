import { AccountedTable } from './accounted-table';
import type { Evidence } from './evidence/evidence';
import { historyEvidence } from './evidence/history-evidence';
import { type Question, readQuestion } from './evidence/question';
import { valueEvidence } from './evidence/value-evidence';
import { wordEvidence } from './evidence/word-evidence';
import { Others } from './ranker/others';
import { rank } from './ranker/rank';
import type { RankedSource, Selection, SelectionRequest } from './selection';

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
  const others = new Others(ranking, sources);
  return {
    tables: ranking.chosen.map((one) => new AccountedTable(one, evidence)),
    others: (most) => others.first(most),
    runnersUp: (most) =>
      others.first(most).map(({ source: name, table, chance }) => {
        const source = sources.find((one) => one.name === name)!;
        const node = source.index.graph.nodeOf.get(table.name)!;
        const score = chance / (ranking.chosen[0]?.chance ?? 1);
        return new AccountedTable(
          { source, node, role: 'neighbour', chance, score, spare: true },
          evidence,
        );
      }),
  };
}
