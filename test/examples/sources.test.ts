import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const run = async (name: string) =>
  (await promisify(execFile)(process.execPath, [`examples/${name}/main.js`])).stdout;

test('ui-code gathers three kinds of source into one prompt', async () => {
  const prompt = await run('ui-code');
  expect(prompt).toMatch(/^Write this component: a card with a pay button\n/);
  expect(prompt).toMatch(
    /## design_system\n.*#0d7c72[^]*## recent_usage\n.*"uses":2[^]*## code_examples\n.*<button/,
  );
  expect(prompt).not.toContain('dense');
});

test('api-search ranks the right version, the scene and the actions by their weights', async () => {
  const lines = (await run('api-search')).trim().split('\n');
  expect(lines.map((line) => line.slice(5))).toEqual([
    'api Light.setIntensity@2',
    'scene desk-lamp',
    'action last-action',
  ]);
});
