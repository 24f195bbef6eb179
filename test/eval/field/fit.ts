// Fits the weights that a database with rows is ranked by, and puts them in force in this process.
import { traitsOf } from '@hintgate/relevance/tables/catalogue/traits';
import { readQuestion } from '@hintgate/relevance/tables/evidence/question';
import { assess } from '@hintgate/relevance/tables/ranker/assess';
import { Candidates } from '@hintgate/relevance/tables/ranker/candidates';
import { usualEvidence } from '@hintgate/relevance/tables/select-tables';
import type { RankedSource } from '@hintgate/relevance/tables/selection';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { Usage } from '@hintgate/relevance/tables/usage';
import { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { CHANCE, TRAIT } from '@hintgate/relevance/tables/weights';
import { openTestSource } from '@hintgate/sources/sqlite/testing/sources';
import { SQLITE } from '@hintgate/sql/dialects';
import { type Example, fitLogistic } from '../logistic';
import type { Application } from './applications';

const zeroes = (weights: object) =>
  Object.fromEntries(Object.keys(weights).map((name) => [name, 0]));

/** Where a fit starts, so that nothing of the application left out reaches it through today's weights. */
const START = {
  traits: { ...zeroes(TRAIT), empty: -4 },
  signs: { ...zeroes(CHANCE.withRows), read: 1 },
};
const PULL = { traits: 3, signs: 1 };
/** Questions on one table are not independent, so each counts as half a trial. */
const TRIAL = 0.5;

/** Reads the application's database once. Its `source` is indexed with the weights then in force. */
export async function readApplication<Given extends { path: string }>(application: Given) {
  const database = openTestSource(application.path);
  const tables = await database.tables();
  const values = new ValueIndex();
  for (const { name } of tables) values.setProfile(name, await database.profile(name));
  const profiles = new Map(tables.map(({ name }) => [name, values.profileOf(name)!]));
  const source = (): RankedSource => {
    const index = new TableIndex(tables, profiles);
    return { name: 'db', index, values, usage: new Usage(index, SQLITE) };
  };
  return { ...application, source };
}

export type ReadApplication = Awaited<ReturnType<typeof readApplication<Application>>>;

/** How many questions need each table. Each application has a base rate of its own. */
function traitExamples({ name, questions, source }: ReadApplication): Example[] {
  return source().index.graph.nodes.map((node) => ({
    amounts: { ...traitsOf(node), [name]: 1 },
    trials: TRIAL * questions.length,
    successes: TRIAL * questions.filter(({ needs }) => node.table.name in needs).length,
  }));
}

/** Whether each question needs each table that was weighed for it. */
export function signExamples({ questions, source }: ReadApplication): Example[] {
  const sources = [source()];
  return questions.flatMap(({ question: text, needs }) => {
    const question = readQuestion(text);
    const findings = usualEvidence(question, sources).flatMap((one) => one.findings);
    const candidates = new Candidates(question, findings, sources);
    if (candidates.matches.length === 0) return [];
    const { signsOf } = assess(question, candidates, sources, []);
    return candidates.all.map((candidate) => ({
      amounts: { ...signsOf(candidate) },
      trials: 1,
      successes: Number(candidate.node.table.name in needs),
    }));
  });
}

export function fitOn(applications: ReadApplication[]) {
  const baseRates = Object.fromEntries(applications.map(({ name }) => [name, -4]));
  const start = { ...START.traits, ...baseRates };
  const traits = fitLogistic(applications.flatMap(traitExamples), start, PULL.traits);
  for (const name of Object.keys(TRAIT)) Object.assign(TRAIT, { [name]: traits[name] });
  const signs = fitLogistic(applications.flatMap(signExamples), START.signs, PULL.signs);
  Object.assign(CHANCE.withRows, signs);
}
