import { Exchange } from '@hintgate/doors/methods/exchange';
import { LOCAL_CALLER } from '@hintgate/protocol';
import { CHANCE, chanceOf, TRAIT, weightedSum } from '@hintgate/relevance/tables/weights';
import { openGateway } from '@hintgate/runtime/open';
import { scratchFolder } from '../support/scratch';
import { applicationsIn } from './field/applications';
import { fitOn, readApplication, signExamples } from './field/fit';
import { askAll, printScores, type Result } from './field/measures';

const CHANCE_BANDS = [0, 0.01, 0.05, 0.2, 0.5, 0.8, 1];

function printCalibration(guesses: { chance: number; needed: number }[]) {
  const percent = (sum: number, count: number) => Number(((100 * sum) / count).toFixed(1));
  console.table(
    CHANCE_BANDS.slice(1).map((upTo, at) => {
      const band = guesses.filter(({ chance }) => chance > CHANCE_BANDS[at]! && chance <= upTo);
      const sumOf = (name: 'chance' | 'needed') => band.reduce((sum, one) => sum + one[name], 0);
      return {
        'chance up to': upTo,
        tables: band.length,
        'said, %': percent(sumOf('chance'), band.length),
        'needed, %': percent(sumOf('needed'), band.length),
      };
    }),
  );
}

/** Scores each application with weights fitted on the others, through a gateway in this process. */
export default async function evaluateLeftOut(dataFolder: string) {
  const applications = await Promise.all(applicationsIn(dataFolder).map(readApplication));
  const results: Record<string, Result[]> = {};
  const guesses = [];
  for (const leftOut of applications) {
    fitOn(applications.filter((application) => application !== leftOut));
    const options = { sources: [leftOut.path], sourcesAlone: true, dataDir: scratchFolder() };
    const gateway = await openGateway({ ...options, metrics: false }, 'warn');
    results[leftOut.name] = await askAll(
      leftOut,
      (params) =>
        gateway.invoker.invoke('mcp.context', params, new Exchange('cli', LOCAL_CALLER)) as any,
    );
    await gateway.close();
    for (const { amounts, successes } of signExamples(leftOut))
      guesses.push({
        chance: chanceOf(weightedSum<string>(CHANCE.withRows, amounts)),
        needed: successes,
      });
  }
  console.log(
    'Each application, with weights fitted on the others. The questions are model-labelled.',
  );
  printScores(results);
  printCalibration(guesses);
  fitOn(applications);
  console.log('Fitted on all of them, for libs/relevance/src/tables/weights.ts:');
  console.log(
    `TRAIT = ${JSON.stringify(TRAIT)}\nCHANCE.withRows = ${JSON.stringify(CHANCE.withRows)}`,
  );
}
