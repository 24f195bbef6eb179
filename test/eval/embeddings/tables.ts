// Each set is scored with weights of meaning that were fitted without it, so the ranking runs in this
// process. The weights of words are fitted again only for the applications.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Exchange } from '@hintgate/doors/methods/exchange';
import { LOCAL_CALLER } from '@hintgate/protocol';
import { FINDING, REVISION } from '@hintgate/relevance/tables/meaning/weights';
import { openGateway } from '@hintgate/runtime/open';
import { CACHED_MODEL } from '../../support/embeddings';
import { eventually } from '../../support/scratch';
import { applicationsIn, type Application } from '../field/applications';
import { fitOn, readApplication } from '../field/fit';
import { askAll, type Result } from '../field/measures';
import { labelledSets } from '../labelled-sets';
import { median } from '../table-recall';
import { embedSet, putBestInForce, revisionsFor, topTenOf, type EmbeddedSet } from './fit';
import {
  callWithMeaning,
  keptCopy,
  keptFolder,
  LONGEST_MS,
  rowOf,
  someOf,
  type Rows,
} from './side-by-side';

/** The language of each application's names and comments, where that is not English. */
const SCHEMA_LANGUAGE = { crmeb: 'zh' };

/** Spider-Syn rewords Spider's questions, so the two are left out together. */
const familyOf = ({ name }: EmbeddedSet) => name.replace(/-syn$/, '');

type Answer = Result & { application: string };

/** The default replies of a gateway in this process. */
async function answersTo(application: Application, embeddings?: object): Promise<Answer[]> {
  const { name, path } = application;
  const [folder, sources] = [
    keptFolder(name),
    { db: { type: 'sqlite', path: keptCopy(name, path) } },
  ];
  const config = join(folder, 'hintgate.yaml');
  writeFileSync(config, JSON.stringify({ sources, embeddings }));
  const options = { config, dataDir: join(folder, 'data'), metrics: false };
  const gateway = await openGateway(options, 'warn');
  const call = (method: string, params: object): any =>
    gateway.invoker.invoke(method, params, new Exchange('cli', LOCAL_CALLER));
  await eventually(async () => {
    if ((await call('ops.status', {})).indexing.length > 0) throw new Error('Still indexing.');
  }, LONGEST_MS);
  const results = await askAll(application, (params) =>
    callWithMeaning({ call }, 'mcp.context', params),
  );
  await gateway.close();
  return results.map((result) => ({ ...result, application: name }));
}

function rowsOfField(all: Record<'words' | 'meaning', Answer[]>): Rows {
  const row = (key: keyof Answer, counts = (_answer: Answer) => true) => {
    const scores = (answers: Answer[]) => answers.filter(counts).map((one) => Number(one[key]));
    return rowOf({ words: scores(all.words), meaning: scores(all.meaning) });
  };
  const isForeign = ({ lang, application }: Answer) =>
    lang !== undefined && lang !== SCHEMA_LANGUAGE[application];
  const ofEach = all.words.map(({ application }) => [
    `${application}, top 10`,
    row('topTen', (one) => one.application === application),
  ]);
  return {
    ...Object.fromEntries(ofEach),
    'field, top 10': row('topTen'),
    'field, top 10, in another language': row('topTen', isForeign),
    'field, enough': row('enough'),
    'field, enough at 1,500 tokens': row('enoughWhenSmall'),
    'field, all in full': row('inFull'),
    'field, called a guess': row('isGuess'),
    'field, enough where not called one': row('enough', ({ isGuess }) => !isGuess),
    'field, median tokens': {
      questions: all.words.length,
      words: median(all.words.map(({ tokens }) => tokens)),
      'with embeddings': median(all.meaning.map(({ tokens }) => tokens)),
    },
  };
}

function rowOfSet({ source, questions, evidenceFor }: EmbeddedSet) {
  const ranked = source();
  const scores = (hasMeaning: boolean) =>
    someOf(questions).map(({ question, tables: needed }) => {
      const found = topTenOf(question, ranked, hasMeaning ? [evidenceFor(question, ranked)] : []);
      return needed.every((table) => found.includes(table));
    });
  return rowOf({ words: scores(false), meaning: scores(true) });
}

export async function tables(dataFolder: string): Promise<Rows> {
  const applications = await Promise.all(applicationsIn(dataFolder).map(readApplication));
  const [withRows, withoutRows]: EmbeddedSet[][] = [[], []];
  for (const { name, source, questions } of applications) {
    const labelled = questions.map((one) => ({ ...one, tables: Object.keys(one.needs) }));
    withRows.push(await embedSet(name, source, labelled));
  }
  for (const set of labelledSets(dataFolder))
    withoutRows.push(await embedSet(set.name, (await readApplication(set)).source, set.questions));
  const [ofField, ofSets] = [revisionsFor(withRows), revisionsFor(withoutRows)];

  const rows: Rows = {};
  for (const family of new Set(withoutRows.map(familyOf))) {
    putBestInForce(ofField, revisionsFor(withoutRows.filter((set) => familyOf(set) !== family)));
    for (const set of withoutRows)
      if (familyOf(set) === family) rows[`${set.name}, top 10`] = rowOfSet(set);
  }

  const answers: Record<'words' | 'meaning', Answer[]> = { words: [], meaning: [] };
  for (const leftOut of applications) {
    fitOn(applications.filter((one) => one !== leftOut));
    putBestInForce(revisionsFor(withRows.filter(({ name }) => name !== leftOut.name)), ofSets);
    answers.words.push(...(await answersTo(leftOut)));
    answers.meaning.push(...(await answersTo(leftOut, CACHED_MODEL)));
  }

  putBestInForce(ofField, ofSets);
  console.log('Fitted on all sets, for libs/relevance/src/tables/meaning/weights.ts:');
  console.log(`FINDING = ${JSON.stringify(FINDING)}\nREVISION = ${JSON.stringify(REVISION)}`);
  return { ...rowsOfField(answers), ...rows };
}
