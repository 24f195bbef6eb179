import type { Node } from '../catalogue/node';
import type { Candidates } from '../ranker/candidates';
import type { Chances } from '../ranker/chances';
import type { RankedSource, StoredValue } from '../selection';

/** Says that a table explains a part of the question. */
export interface Pointer {
  source: RankedSource;
  node: Node;
  /** How much likelier that makes the table, as a logarithm of odds. */
  gain: number;
  /** How closely the table fits, from 0 to 1. The closest fit of a finding is always considered. */
  fit?: number;
  /** How fully the question names the table itself, from 0 to 1. */
  named?: number;
  /** The table has at least this chance, whatever else explains the question. */
  least?: number;
  /** What it adds to the table's prior: it counts even if other tables explain the same. */
  favour?: number;
}

/** The tables that can explain one part of the question. A second such table adds little. */
export interface Finding {
  /** The words that are explained, from `from` up to `to`. Without them it is a part of its own. */
  words?: { from: number; to: number };
  pointers: Pointer[];
}

/** What evidence says of a table once it is chosen. */
export interface Account {
  /** The columns that the question points to, best first. */
  columns?: string[];
  values?: StoredValue[];
  /** For `explain`, which few requests ask for. */
  reasons: () => string[];
}

/**
 * What one kind of evidence says of one question. This is all that the ranker knows of it, so a new
 * kind may take as long as it needs to be gathered, and then be handed to `selectTables`.
 */
export interface Evidence {
  findings: Finding[];
  accountOf: (source: RankedSource, node: Node) => Account;
  /** It points to some table for nearly any question, so what it finds by itself is a guess. */
  isVague?: boolean;
  /** It shows that the question is about these tables, however small its gains are. */
  isMatch?: boolean;
  /** Has a second look at the chances that the `findings` of all evidence gave, and may change any. */
  revise?: (chances: Chances, candidates: Candidates, findings: Finding[]) => void;
}
