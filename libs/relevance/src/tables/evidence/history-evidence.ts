import { isUnspaced, termsOf } from '../../terms';
import type { Precedents, RankedSource } from '../selection';
import { GAIN } from '../weights';
import type { Evidence, Pointer } from './evidence';
import type { Question } from './question';

const LEAST_SHARE = 0.03;
const MOST_TERMS = 200;
/** About how many statements the tables that history has not seen yet stand for. */
const UNSEEN_STATEMENTS = 100;

/** Credits the tables that statements with this term read more often than other statements did. */
function addPointers(
  pointers: Pointer[],
  term: string,
  termCount: number,
  source: RankedSource,
  usage: Precedents,
): void {
  const { total, tables } = usage.withTerm(term);
  const weight =
    (isUnspaced(term) ? GAIN.pastUnspaced : GAIN.past) * (1 + GAIN.pastAlone / termCount ** 2);
  tables.forEach((count, table) => {
    const share = count / (total + 1);
    const node = source.index.graph.nodeOf.get(table);
    if (!node || share < LEAST_SHARE) return;
    const usual = (usage.uses(table) + 1) / (usage.size + UNSEEN_STATEMENTS);
    const gain = weight * Math.log(share / usual) * Math.sqrt(share);
    pointers.push({ source, node, gain });
  });
}

/** The tables that past or verified statements read when their questions or literals had the same words. */
export function historyEvidence({ text }: Question, sources: RankedSource[]): Evidence {
  const withHistory = sources.flatMap((source) =>
    [source.usage, ...(source.verified ?? [])].flatMap((usage) =>
      usage.size > 0 ? { source, usage } : [],
    ),
  );
  const terms = withHistory.length > 0 ? [...new Set(termsOf(text).slice(0, MOST_TERMS))] : [];
  return {
    findings: terms.map((term) => {
      const pointers: Pointer[] = [];
      for (const { source, usage } of withHistory)
        addPointers(pointers, term, terms.length, source, usage);
      return { pointers };
    }),
    accountOf: ({ usage }, { table }) => ({
      reasons() {
        const uses = usage.uses(table.name);
        return uses > 0 ? [`read by ${uses} past ${uses === 1 ? 'query' : 'queries'}`] : [];
      },
    }),
  };
}
