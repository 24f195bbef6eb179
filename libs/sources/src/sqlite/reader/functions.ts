import type Sqlite from 'better-sqlite3';

const normalised = (text: string): string => text.normalize('NFKC').toLowerCase();

interface Term {
  text: string;
  wanted: boolean;
}

/** Alternatives, split at OR. Each lists words or quoted phrases that must be there, or must NOT. */
function parseSearch(search: string): Term[][] {
  const alternatives: Term[][] = [[]];
  let wanted = true;
  for (const [token, phrase] of search.matchAll(/"([^"]*)"\*?|\S+/g)) {
    if (token === 'OR') alternatives.push([]);
    else if (token !== 'AND' && token !== 'NOT') {
      alternatives.at(-1)?.push({ text: normalised(phrase ?? token.replace(/\*$/, '')), wanted });
    }
    wanted = token !== 'NOT';
  }
  return alternatives.filter((terms) => terms.length > 0);
}

export function addFunctions(db: Sqlite.Database): void {
  let last = { search: '', alternatives: parseSearch('') };
  // `value MATCH search` on an ordinary table. Full-text tables keep their own MATCH.
  db.function('match', { deterministic: true, safeIntegers: true }, (search, value) => {
    if (search === null || value === null) return null;
    if (last.search !== String(search)) {
      last = { search: String(search), alternatives: parseSearch(String(search)) };
    }
    const text = normalised(String(value));
    const holds = (term: Term): boolean => text.includes(term.text) === term.wanted;
    return last.alternatives.some((terms) => terms.every(holds)) ? 1n : 0n;
  });

  // With two arguments this built-in takes an address in memory, and changes the connection.
  db.function('fts3_tokenizer', (_name, _address) => {
    throw new Error('fts3_tokenizer() cannot be used here');
  });
}
