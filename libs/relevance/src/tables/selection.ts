import type { Table } from '@hintgate/protocol';
import type { TableIndex } from './table-index';
import type { Usage } from './usage';
import type { ValueIndex } from './value-index';

/** Statements that came with questions, as far as ranking learns from them. */
export type Precedents = Pick<Usage, 'size' | 'uses' | 'withTerm'>;

export interface RankedSource {
  name: string;
  index: TableIndex;
  values: ValueIndex;
  usage: Usage;
  /** The team's verified queries, which teach as history does. */
  verified?: Precedents[];
}

export interface SelectionRequest {
  question?: string;
  /** Tables that the request named, or that its SQL reads. They come first. */
  pinned: { source: string; table: string }[];
  /** The most tables to choose. Without it, what is needed and little else. */
  limit?: number;
  /** A share of the best score. 0 keeps every match. */
  threshold?: number;
}

export interface StoredValue {
  column: string;
  value: string;
}

export interface LikelyTable {
  source: string;
  table: Table;
  /** The table's place in its catalogue. */
  id: number;
  /** How likely the question is to need it, from 0 to 1. */
  chance: number;
}

export interface ChosenTable extends LikelyTable {
  /** As a share of the best. */
  score: number;
  role: 'pinned' | 'match' | 'bridge' | 'neighbour' | 'overview';
  /** A neighbour that a question is less likely to need, offered to save a further request. */
  spare: boolean;
  /** Columns that the question's words or values point to, and those of inferred keys. */
  columns: string[];
  /** Stored values that the question names, as they are spelled in the table. */
  values: StoredValue[];
  /** Short reasons for `explain`, built only when asked for. */
  why(): string[];
}

export interface Selection {
  /** Best first. With nothing to focus on, or no match, every table as an overview. */
  tables: ChosenTable[];
  /** Only vague evidence, such as likeness in meaning, ties the question to those. */
  isVague?: boolean;
  /** The likeliest of the tables that were not chosen, best first. */
  others: (most: number) => LikelyTable[];
  /** The first of those, with all that is known of a chosen table. */
  runnersUp: (most: number) => ChosenTable[];
}
