import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { accessMethods } from '@hintgate/protocol';
import { runCommand } from '../support/process';
import { scratchFolder } from '../support/scratch';
import { loadConfig } from '@hintgate/runtime/config/load';

const page = readFileSync('docs/security.md', 'utf8');
const examples = (language: string) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(
    ([, text]) => text!,
  );

test('the settings in docs/security.md make one config, and its request is valid', async () => {
  const config = join(scratchFolder(), 'hintgate.yaml');
  writeFileSync(config, examples('yaml').join('').replace('${CI_KEY}', 'key'));
  expect(await loadConfig({ config })).toMatchObject({
    keys: [{ name: 'ci' }],
    jwt: { tenant_claim: 'org_id' },
    limits: { rate: '600/min' },
  });
  const [request] = examples('json').map((text) => JSON.parse(text));
  expect(accessMethods['audit.list'].params.safeParse(request.params).success).toBe(true);
});

test('its commands run', async () => {
  const cwd = scratchFolder();
  const lines = examples('sh').join('').trim().split('\n');
  expect(lines.length).toBeGreaterThan(0);
  for (const line of lines) {
    const [, ...args] = line.replace(/ +#.*/, '').split(' ');
    expect([line, (await runCommand(args, { cwd })).code]).toEqual([line, 0]);
  }
});
