import { setTimeout as sleep } from 'node:timers/promises';
import { HintgateError, invalidParams, LIMITS, steadyNow } from '@hintgate/protocol';
import { dialectOf } from '@hintgate/sql/dialects';
import { countTokens } from '@hintgate/text/tokens';
import type { Database } from '../database/database';
import { measure, type Measures, type Needs } from './measures';
import { needsOf } from './needs';
import { remedyFor, shortfallText } from './remedies';

const FAULTS_NAMED = 10;
const POLL_MS = 100;

export interface ReferenceQuestion {
  /** Its line in the file. */
  line: number;
  question: string;
  sql: string;
}

export interface ScoredQuestion extends ReferenceQuestion, Omit<Measures, 'shortfalls'> {
  needs: Needs;
  tokens: number;
  misses: { table: string; fault: string; remedy: string }[];
}

/** It refuses a reference query that is itself wrong, since no reply could be enough for that. */
async function needsOfEach(database: Database, questions: ReferenceQuestion[]): Promise<Needs[]> {
  const { catalogue, index } = await database.currentCatalogue();
  const names = catalogue.tables.map(({ name }) => name);
  const faults: string[] = [];
  const all: Needs[] = [];
  for (const { line, question, sql } of questions) {
    try {
      const [found] = await database.knowledgeProblems([{ kind: 'query', question, sql }]);
      if (found && !found.isHidden) throw invalidParams('bad_sql', found.problem);
      all.push(needsOf(sql, index, names, dialectOf(database.source.info)));
      if (Object.keys(all.at(-1)!).length === 0)
        throw invalidParams('bad_sql', 'Its SQL reads no table.');
    } catch (error) {
      if (!(error instanceof HintgateError && error.kind === 'params')) throw error;
      faults.push(`Line ${line}: ${error.message}`);
    }
  }
  if (faults.length === 0) return all;
  const lead = `Nothing was scored, since the SQL of ${faults.length} of the questions is at fault.`;
  throw invalidParams('bad_reference', [lead, ...faults.slice(0, FAULTS_NAMED)].join('\n'));
}

/** A score must not depend on how far the index of stored values had got. */
async function untilIndexed({ indexer, name }: Database): Promise<void> {
  const started = steadyNow();
  for (void indexer.use(); !indexer.shapes.isWhole; void indexer.use()) {
    if (steadyNow() - started > LIMITS.timeoutMs)
      throw new HintgateError(
        'timeout',
        'deadline_exceeded',
        `The values of "${name}" were not indexed within ten minutes.`,
      );
    await sleep(POLL_MS);
  }
}

/** Scores the text that `ask` gives for each question alone. */
export async function evaluate(
  database: Database,
  questions: ReferenceQuestion[],
  ask: (question: string) => Promise<string>,
): Promise<ScoredQuestion[]> {
  const allNeeds = await needsOfEach(database, questions);
  await untilIndexed(database);
  const scored: ScoredQuestion[] = [];
  for (const [at, asked] of questions.entries()) {
    const needs = allNeeds[at]!;
    const text = await ask(asked.question);
    const { shortfalls, ...measures } = measure(text, needs);
    const found = Object.keys(needs).filter((name) =>
      shortfalls.every(({ table }) => table !== name),
    );
    const misses = shortfalls.map((one) => ({
      table: one.table,
      fault: shortfallText(one),
      remedy: remedyFor(one, found),
    }));
    scored.push({ ...asked, ...measures, needs, tokens: countTokens(text), misses });
  }
  return scored;
}
