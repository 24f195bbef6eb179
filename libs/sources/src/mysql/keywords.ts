import type { Run } from '../server/engine';

/** Keywords of MariaDB that need no quotes and are common names, so that quoting them would cost. */
export const UNRESERVED = `account action client code comment data date day email end event events
  file format hash history host hour id language last level locked logs minute mode month name names
  number options owner page password path period port position profile profiles quarter query role
  second sequence server session source start status text time timestamp transaction type types user
  value view week year`.split(/\s+/);

/** MySQL says which words are reserved. MariaDB does not, so there the doubtful ones count too. */
export async function reservedWords(run: Run): Promise<Set<string>> {
  const { rows } = await run({ sql: 'SELECT * FROM information_schema.KEYWORDS' });
  const words = new Set(rows.filter((row) => row[1] !== 0).map(([word]) => String(word)));
  for (const word of UNRESERVED) words.delete(word.toUpperCase());
  return words;
}
