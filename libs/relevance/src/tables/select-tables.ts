import { AccountedTable } from './accounted-table';
import type { Evidence } from './evidence/evidence';
import { historyEvidence } from './evidence/history-evidence';
import { type Question, readQuestion } from './evidence/question';
import { valueEvidence } from './evidence/value-evidence';
import { wordEvidence } from './evidence/word-evidence';
import { othersOf } from './ranker/others';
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
  const ranking = rank(request, question, evidence, sources);
  // A request waits between its steps, and what it holds meanwhile is costly to the collector.
  const accountants = evidence.map(({ accountOf }) => accountOf);
  const others = othersOf(ranking, sources);
  const tables = ranking.chosen.map((one) => new AccountedTable(one, accountants));
  return {
    tables,
    isVague: ranking.isVague,
    others,
    runnersUp: (most) =>
      others(most).map(({ source: name, id, chance }) => {
        const source = sources.find((one) => one.name === name)!;
        const node = source.index.graph.nodes[id]!;
        const score = chance / (tables[0]?.chance ?? 1);
        return new AccountedTable(
          { source, node, role: 'neighbour', chance, score, spare: true },
          accountants,
        );
      }),
  };
}
