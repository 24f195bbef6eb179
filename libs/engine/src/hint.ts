import type { Caller, ParamSpec, Section } from '@hintgate/protocol';
import type { Focus } from './database/focus';
import type { PlanStep } from './plan-step';
import type { SearchIndexStep } from './search-index';

/** All of a caller that decides what a context request returns. */
export type Grants = Pick<Caller, 'tenant' | 'sources' | 'documents'>;

/** The sources that a caller may read, by their names. */
export interface Readable {
  databases: string[];
  feeds: string[];
}

/** What a request says that it is about, as far as that decides its default hints. */
export interface Subject {
  hasQuestion: boolean;
  namesTables: boolean;
}

/** The steps that a hint may need, apart from its own. */
export interface PlanContext {
  /** The tables that the request is about. */
  focus: PlanStep<Focus>;
  /** The feeds that the caller may search. */
  feeds: string[];
  searchIndex: SearchIndexStep;
  /** The names of all the hints that the request gets. */
  wanted: string[];
  /** The step of a hint in `dependsOn` or in `wanted`. */
  stepOf: (hint: string) => PlanStep<Section>;
}

export interface Hint {
  name: string;
  description: string;
  /** Its own params, beyond those of every request. */
  params?: Record<string, ParamSpec>;
  dependsOn?: string[];
  /** Its share of a tight token budget. */
  weight: number;
  /** Its last items matter less than the detail of other hints, so they do not go before that. */
  fillsUp?: boolean;
  /** Its notes are left out where they would leave no room for any of its items. */
  notesGiveWay?: boolean;
  /** What the text form says to do about a cut. */
  remedy?: string;
  /** It is worked out from the gateway's own state, so its report never says cached or stale. */
  local?: boolean;
  /** A request that did not ask for it is not told of it, unless it has something to show. */
  onlyIfAny?: boolean;
  availableTo(readable: Readable, grants: Grants): boolean;
  /** Whether a request that names no hint gets this built-in one. */
  isDefault?(readable: Readable, subject: Subject): boolean;
  /** Its step, whose id is the hint's name. Many requests share it. */
  plan(context: PlanContext): PlanStep<Section>;
}
