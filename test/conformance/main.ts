// Runs the official MCP conformance suite against the built product, for both eras.
// The suite needs Node 22 or later: give that Node's folder as the argument, if it is not this one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, dirname, join, resolve } from 'node:path';
import { startProduct } from '../support/product';
import { cleanUp, scratchFolder } from '../support/scratch';

const SUITE = '@modelcontextprotocol/conformance@0.2.0-alpha.12';

const nodeFolder = resolve(process.argv[2] ?? dirname(process.execPath));
const folder = scratchFolder();

async function passes(program: string, args: string[]) {
  const env = { ...process.env, PATH: `${nodeFolder}${delimiter}${process.env.PATH}` };
  const [code] = await once(spawn(program, args, { cwd: folder, env, stdio: 'inherit' }), 'close');
  return code === 0;
}

const era = (revision: string) => [
  '--requirements',
  revision,
  '--expected-failures',
  resolve(`test/conformance/expected-${revision}.yaml`),
];

// Two of the suite's fixtures can be written as skills.
const skills = {
  test_simple_prompt: { prompt: 'This is a simple prompt for testing.' },
  test_prompt_with_arguments: { prompt: "Prompt with arguments: arg1='{{arg1}}', arg2='{{arg2}}'" },
};

try {
  const install = ['install', '--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
  if (!(await passes('npm', [...install, SUITE]))) throw new Error('The suite did not install.');
  const { url } = await startProduct({ config: { sources: { demo: { type: 'demo' } }, skills } });
  for (const args of [
    era('2026-07-28'),
    era('2025-11-25'),
    ['--scenario', 'http-header-validation', '--spec-version', '2026-07-28'],
  ]) {
    const suite = join(folder, 'node_modules/.bin/conformance');
    if (!(await passes(suite, ['server', '--url', `${url}/mcp`, ...args]))) process.exitCode = 1;
  }
} finally {
  await cleanUp();
}
