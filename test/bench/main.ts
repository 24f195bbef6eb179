// npm run bench -- DATA_FOLDER [NAME[:PART]...]
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { cleanUp } from '../support/scratch';

const available = readdirSync('test/bench')
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => file.replace('.bench.ts', ''));
const [data, ...given] = process.argv.slice(2);
const names = given.length === 0 ? ['peers'] : given[0] === 'all' ? available : given;

if (!data || names.some((name) => !available.includes(name.split(':')[0]!))) {
  console.error(`Usage: npm run bench -- DATA_FOLDER [all | ${available.join(' | ')}]`);
  console.error('docs/figures.md says what the data folder holds.');
  process.exit(2);
}

process.once('SIGINT', () => void cleanUp().then(() => process.exit(130)));
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of names) {
  console.log(`\n# ${name}`);
  try {
    const [file, part] = name.split(':');
    const benchmark = await import(`./${file}.bench.ts`);
    await benchmark.default(resolve(process.env.INIT_CWD ?? '.', data), part);
  } finally {
    await cleanUp();
  }
}
process.exit();
