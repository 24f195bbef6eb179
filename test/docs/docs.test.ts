import { execSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadConfig } from '@hintgate/runtime/config/load';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { scratchFolder } from '../support/scratch';

const DOCS = readdirSync('docs', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.md'))
  .map((file) => `docs/${file}`);
const PAGES = ['README.md', 'CHANGELOG.md', 'examples/hand-over/README.md', ...DOCS];

const blocksOf = (page: string, language: string) =>
  [
    ...readFileSync(page, 'utf8').matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, 'gm')),
  ].map(([, code]) => code!);

/** As GitHub makes them from a page's headings. */
const anchorsOf = (page: string) =>
  (readFileSync(page, 'utf8').match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('%s links only to files and headings that exist', (page) => {
  const links = readFileSync(page, 'utf8').match(/(?<=\]\()(?!https?:)[^)]+/g) ?? [];
  const broken = links.filter((link) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const readme = readFileSync('README.md', 'utf8');
  expect(DOCS.filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});

describe('every config in the docs loads', () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'plant-tags.js'), 'export default { resolve() {} }');
  // The guides' configs are loaded by following the guides.
  const configs = PAGES.filter((page) => !page.startsWith('docs/guides/')).flatMap((page) =>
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
  test("the README's curl returns rows with their context", async () => {
    const { url } = await startProduct();
    const curl = blocksOf('README.md', 'sh').find((code) => code.startsWith('curl'))!;
    const { result } = JSON.parse(execSync(curl.replace('http://127.0.0.1:8000', url)).toString());
    expect(result.data.length).toBeGreaterThan(0);
    expect(Object.keys(result.context)).toEqual(['schema', 'history', 'sample_data']);
    expect(result.context.sample_data[0].rows.length).toBeGreaterThan(0);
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
