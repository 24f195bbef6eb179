import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadConfig } from '@hintgate/runtime/config/load';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { scratchFolder } from '../support/scratch';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

const blocksOf = (page: string, language: string) =>
  [
    ...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm')),
  ].map(([, code]) => code!);

test.each(PAGES)('%s links only to files that exist', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(
    ([, target]) => target!,
  );
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});

test('the README lists every page', () => {
  expect(
    PAGES.slice(1).filter((page) => !readFileSync('README.md', 'utf8').includes(`(${page})`)),
  ).toEqual([]);
});

describe('every config in the docs loads', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'plant-tags.js'), 'export default { resolve() {} }');
  const configs = PAGES.flatMap((page) =>
    blocksOf(page, 'yaml').map((yaml, at) => [`${page}, ${at + 1}`, yaml]),
  );

  test.each(configs)('%s', async (_name, yaml) => {
    for (const [, name] of yaml.matchAll(/\$\{(\w+)\}/g)) {
      process.env[name!] = name!.endsWith('URL')
        ? 'postgres://reader@127.0.0.1/app'
        : `${name}-0123456789-0123456789`;
    }
    const config = join(folder, 'hintgate.yaml');
    writeFileSync(config, yaml);
    expect((await loadConfig({ config })).file).toBe(config);
  });
});

describeWith(['curl'], 'the examples', () => {
  test("the README's first curl returns rows with their context, and its second prints what is shown", async () => {
    const { url } = await startProduct();
    const curls = blocksOf('README.md', 'sh').filter((code) => code.startsWith('curl'));
    const [first, second] = curls.map(
      (curl) => JSON.parse(execSync(curl.replace('http://127.0.0.1:8000', url)).toString()).result,
    );
    expect(first.data.length).toBeGreaterThan(0);
    expect(Object.keys(first.context)).toEqual(['schema', 'history', 'sample_data']);
    expect(first.context.sample_data[0].rows.length).toBeGreaterThan(0);
    expect(`${second.text}\n`).toBe(blocksOf('README.md', 'text')[0]);
  });

  test('the module in docs/sources.md is a hint', async () => {
    const folder = scratchFolder();
    const [code] = blocksOf('docs/sources.md', 'js');
    writeFileSync(
      join(folder, 'tags.mjs'),
      code!.replace("'hintgate'", JSON.stringify(join(process.cwd(), 'dist/source.js'))),
    );
    const product = await startProduct({
      folder,
      config: { sources: { tags: { type: 'module', path: 'tags.mjs' } } },
    });
    expect(
      (await product.call('mcp.context', { context_hint: 'tags', area: 'north' })).context.tags,
    ).toMatchObject([{ tag: 'north-temperature' }]);
  });
});
