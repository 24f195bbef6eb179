// npm run eval -- DATA_FOLDER [NAME...]
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import { cleanUp } from '../support/scratch';

const available = readdirSync('test/eval')
  .filter((file) => file.endsWith('.eval.ts'))
  .map((file) => file.replace('.eval.ts', ''));
const [data, ...given] = process.argv.slice(2);

if (!data || given.some((name) => !available.includes(name))) {
  console.error(`Usage: npm run eval -- DATA_FOLDER [${available.join(' | ')}]`);
  console.error('docs/figures.md says what the data folder holds.');
  process.exit(2);
}

process.once('SIGINT', () => void cleanUp().then(() => process.exit(130)));
for (const name of given.length > 0 ? given : available) {
  console.log(`\n# ${name}`);
  try {
    const evaluation = await import(`./${name}.eval.ts`);
    await evaluation.default(resolve(process.env.INIT_CWD ?? '.', data));
  } finally {
    await cleanUp();
  }
}
process.exit();
