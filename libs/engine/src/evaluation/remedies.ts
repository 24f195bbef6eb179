import { TOP, type Shortfall } from './measures';

/** What the reply lacks of one table, as a sentence. */
export function shortfallText({ table, place, missingColumns }: Shortfall): string {
  if (place === undefined) return `${table} is not shown with its columns.`;
  const lacks = missingColumns.length > 0 ? ` without ${missingColumns.join(', ')}` : '';
  return place > TOP ? `${table} comes in place ${place}${lacks}.` : `${table} is shown${lacks}.`;
}

/** What to write in the knowledge file, for one table. `others` are the query's other tables that were found. */
export function remedyFor(
  { table, place = Infinity, missingColumns }: Shortfall,
  others: string[],
): string {
  if (place <= TOP) {
    const columns = missingColumns.map((column) => `${column}: { synonyms: [WORD] }`).join(', ');
    return `Its columns were cut to fit. Raise max_tokens, or give the question's word for each: tables: { ${table}: { columns: { ${columns} } } }`;
  }
  const word = `If a word of the question means this table, say so: tables: { ${table}: { synonyms: [WORD] } }`;
  if (others.length === 0) return word;
  return `${word}. If the question only implies it, name it in a term: terms: [{ term: WORDS, tables: [${[...others, table].join(', ')}] }]`;
}
