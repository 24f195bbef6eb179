import type { Node } from '../catalogue/node';
import type { RankedSource, StoredValue } from '../selection';
import { VALUE } from '../weights';
import type { Account, Evidence, Finding } from './evidence';
import { Matches, TELLING } from './gains';
import { type NamedValues, namedValues } from './named-values';
import type { Question, Word } from './question';

const NAME_COLUMN = /name$|名称?$/i;
const MOST_VALUES = 8;

/** Whether the catalogue has all these words in its own names and comments. */
function areSchemaWords(words: Word[], { index }: RankedSource): boolean {
  const { byStem } = index.senses.index;
  if (words[0]?.kind === 'character')
    return words.length < 2 || byStem.has(words[0].text + words[1]!.text);
  return words.every(
    ({ kind, stem, operation }) => kind === 'stop' || operation || byStem.has(stem),
  );
}

/**
 * Menus, permissions and translations store the whole vocabulary of their application, and some
 * department is called Sales. Such values must not beat the table that is named for the word.
 */
function findingOf(
  { from, to, found }: NamedValues,
  words: Word[],
  sources: RankedSource[],
): Finding {
  const span = words.slice(from, to);
  const isProperName = span.some(({ capital }, at) => capital && from + at > 0);
  const matches = new Matches(sources);
  for (const { source, stored, strength } of found) {
    const node = source.index.graph.nodeOf.get(stored.table);
    if (!node) continue;
    const isCommon = !isProperName && areSchemaWords(span, source);
    const isShortCode = !stored.category && /^[a-z]{1,3}$/i.test(stored.value);
    const trust =
      (isCommon ? VALUE.schemaWord : 1) *
      (isShortCode ? VALUE.shortCode : 1) *
      Math.exp(VALUE.unlikelyTable * Math.min(0, node.prior));
    // To name one of a table's rows is as good as to name the table.
    const namesRow = strength === VALUE.name && !isCommon && NAME_COLUMN.test(stored.column);
    matches.note(source, node, strength, trust, namesRow ? trust : 0);
  }
  const weight = VALUE.weight / (to - from) ** 0.6;
  return { words: { from, to }, pointers: matches.pointers(weight) };
}

const NOTHING: Account = { reasons: () => [] };

function accountOf(named: NamedValues[], inSource: RankedSource, { table }: Node): Account {
  let distinct: Map<string, StoredValue> | undefined;
  for (const { found } of named)
    for (const { source, stored, strength } of found) {
      if (source !== inSource || stored.table !== table.name || strength < TELLING) continue;
      const { column, value } = stored;
      // The values may have been read before a column was dropped or hidden.
      if (table.columns.some(({ name }) => name === column))
        (distinct ??= new Map()).set(`${column}\0${value}`, { column, value });
    }
  if (!distinct) return NOTHING;
  const values = [...distinct.values()].slice(0, MOST_VALUES);
  return {
    values,
    reasons: () => values.map(({ column, value }) => `${column} holds "${value}"`),
  };
}

/** The tables that store a value which the question names. */
export function valueEvidence({ words }: Question, sources: RankedSource[]): Evidence {
  const named = namedValues(words, sources);
  return {
    findings: named.map((values) => findingOf(values, words, sources)),
    accountOf: (source, node) => accountOf(named, source, node),
  };
}
