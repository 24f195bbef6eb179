import type { Caller, Form, Json, ParamSpec, Section } from '@hintgate/protocol';
import type { DatabaseGroup } from './database/database-group';
import type { Provenance } from './outcome';
import type { StepContext, Task } from './plan';
import type { Reader } from './sources/source-handle';

export type HintResult = Section & Provenance;

/** What a hint adds to a plan. */
export interface HintTasks {
  result: Task<HintResult>;
  /** Tasks that name everything the result is made from. Absent where that cannot be known. */
  stamps: Task<string | null>[] | undefined;
  /** The sources that it reads. */
  sources: string[];
}

export interface PlanContext {
  /** The databases that the request is about. */
  databases: DatabaseGroup;
  /** The feeds that the caller may search. */
  feeds: string[];
  tasksOf(hint: string): HintTasks;
}

export interface Hint {
  name: string;
  description: string;
  /** Its own params, beyond those of every request. */
  params: Record<string, ParamSpec>;
  dependsOn: string[];
  /** Its share of a tight token budget. */
  weight: number;
  /** What the text form says to do about a cut. */
  remedy?: string;
  availableTo(caller: Caller, databases: number, feeds: number): boolean;
  plan(context: PlanContext): HintTasks;
}

export function readerFor({ request, work }: StepContext, provenance: Provenance): Reader {
  return { work, allowStale: request.params.allow_stale === true, provenance };
}

/** A form that is worked out once, for items that many requests show. */
export function lazyForm(text: () => string, json: () => Json): Form {
  let madeText: string | undefined;
  let madeJson: Json | undefined;
  return { text: () => (madeText ??= text()), json: () => (madeJson ??= json()) };
}
