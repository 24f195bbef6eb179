import type { RankedSource } from '../selection';
import type { Evidence, Finding } from './evidence';

/** Something that the team wrote and that the question calls up, with the tables that it names. */
export interface Citation {
  source: RankedSource;
  tables: string[];
  columns: [table: string, column: string][];
  /** The words that it explains, if it is a term or a synonym. */
  words?: Finding['words'];
  /** How surely it is what the question means, from 0 to 1. */
  strength: number;
  reason: string;
}

const GAIN = { word: 5, whole: 4 };
/** The least chance of a table that is surely cited. */
const LEAST_CHANCE = 0.9;

/** A term's tables, and those of a verified query, are needed together: none stands in for another. */
export function knowledgeEvidence(citations: Citation[]): Evidence {
  const findings = citations.map(({ source, tables, words, strength }): Finding => {
    const gain = strength * (words ? GAIN.word / Math.sqrt(words.to - words.from) : GAIN.whole);
    const pointers = tables.flatMap((table) => {
      const node = source.index.graph.nodeOf.get(table);
      return node ? { source, node, gain, fit: 1, least: LEAST_CHANCE * strength ** 2 } : [];
    });
    return { words, pointers };
  });
  return {
    findings,
    accountOf(source, { table: { name } }) {
      const own = citations.filter((one) => one.source === source && one.tables.includes(name));
      return {
        columns: own.flatMap(({ columns }) =>
          columns.flatMap(([table, column]) => (table === name ? column : [])),
        ),
        reasons: () => own.map(({ reason }) => reason),
      };
    },
  };
}
