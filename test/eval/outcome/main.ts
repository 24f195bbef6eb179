// Whether a model writes the right SQL from one reply, on copies that it cannot know by heart.
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { cleanUp } from '../../support/scratch';
import { buildCopy } from './copies';
import { grade } from './grade';
import { writePrompts } from './prompts';

const USAGE = `Usage: node tools/run.js test/eval/outcome/main.ts COMMAND
  copy OUT DATA_FOLDER RENAMINGS   disguise each application by RENAMINGS/NAME.json, into OUT/field
  prompts OUT                      pick the questions, and write a prompt for each in each arm
  grade OUT ANSWERS                grade JSON Lines of {"id", "arm": "reply" or "blind", "sql"}`;

const copy = (out: string, data: string, renamings: string) =>
  Object.fromEntries(
    readdirSync(join(data, 'field')).map((name) => [
      name,
      buildCopy(
        join(data, 'field', name),
        join(renamings, `${name}.json`),
        join(out, 'field', name),
      ),
    ]),
  );

const COMMANDS: Record<string, (...paths: string[]) => object | Promise<object>> = {
  copy,
  prompts: writePrompts,
  grade,
};
const [name = '', ...paths] = process.argv.slice(2);
const command = COMMANDS[name];
if (command?.length !== paths.length) {
  console.error(USAGE);
  process.exit(2);
}

try {
  console.table(await command(...paths.map((path) => resolve(path))));
} finally {
  await cleanUp();
}
process.exit();
