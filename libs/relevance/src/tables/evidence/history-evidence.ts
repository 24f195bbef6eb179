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
function pointersFor(term: string, source: RankedSource, usage: Precedents): Pointer[] {
  const { index } = source;
  const { total, tables } = usage.withTerm(term);
  const weight = isUnspaced(term) ? GAIN.pastUnspaced : GAIN.past;
  return [...tables].flatMap(([table, count]) => {
    const share = count / (total + 1);
    const node = index.graph.nodeOf.get(table);
    if (!node || share < LEAST_SHARE) return [];
    const usual = (usage.uses(table) + 1) / (usage.size + UNSEEN_STATEMENTS);
    return { source, node, gain: weight * Math.log(share / usual) * Math.sqrt(share) };
  });
}

/** The tables that past or verified statements read when their questions or literals had the same words. */
export function historyEvidence({ text }: Question, sources: RankedSource[]): Evidence {
  const withHistory = sources.flatMap((source) =>
    [source.usage, ...(source.verified ?? [])].flatMap((usage) =>
      usage.size > 0 ? { source, usage } : [],
    ),
  );
  const terms = withHistory.length > 0 ? new Set(termsOf(text).slice(0, MOST_TERMS)) : [];
  return {
    findings: [...terms].map((term) => ({
      pointers: withHistory.flatMap(({ source, usage }) => pointersFor(term, source, usage)),
    })),
    accountOf({ usage }, { table }) {
      const uses = usage.uses(table.name);
      const noun = uses === 1 ? 'query' : 'queries';
      return { reasons: uses > 0 ? [`read by ${uses} past ${noun}`] : [] };
    },
  };
}
