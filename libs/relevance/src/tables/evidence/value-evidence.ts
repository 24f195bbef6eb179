import type { Node } from '../catalogue/node';
import type { RankedSource, StoredValue } from '../selection';
import { VALUE } from '../weights';
import type { Account, Evidence, Finding } from './evidence';
import { keepBest, type Match, pointersOf, TELLING } from './gains';
import { type NamedValues, namedValues } from './named-values';
import type { Question } from './question';

const NAME_COLUMN = /name$|名称?$/i;
const MOST_VALUES = 8;

function findingOf({ from, to, found }: NamedValues, sources: RankedSource[]): Finding {
  const matches = new Map<Node, Match>();
  for (const { source, stored, strength } of found) {
    const node = source.index.graph.nodeOf.get(stored.table);
    // To name one of a table's rows is as good as to name the table.
    const named = Number(strength === VALUE.name && NAME_COLUMN.test(stored.column));
    if (node) keepBest(matches, { source, node, fit: strength, trust: 1, named });
  }
  const weight = VALUE.weight / (to - from) ** 0.6;
  return { words: { from, to }, pointers: pointersOf([...matches.values()], weight, sources) };
}

function accountOf(named: NamedValues[], inSource: RankedSource, { table }: Node): Account {
  const distinct = new Map<string, StoredValue>();
  for (const { source, stored, strength } of named.flatMap(({ found }) => found)) {
    if (source !== inSource || stored.table !== table.name || strength < TELLING) continue;
    const { column, value } = stored;
    // The values may have been read before a column was dropped or hidden.
    if (table.columns.some(({ name }) => name === column))
      distinct.set(`${column}\0${value}`, { column, value });
  }
  const values = [...distinct.values()].slice(0, MOST_VALUES);
  return {
    values,
    reasons: values.map(({ column, value }) => `${column} holds "${value}"`),
  };
}

/** The tables that store a value which the question names. */
export function valueEvidence({ words }: Question, sources: RankedSource[]): Evidence {
  const named = namedValues(words, sources);
  return {
    findings: named.map((values) => findingOf(values, sources)),
    accountOf: (source, node) => accountOf(named, source, node),
  };
}
