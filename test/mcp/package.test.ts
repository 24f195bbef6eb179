import { execFile } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { methodTable } from '@hintgate/protocol';
import { startProduct, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';

const project = scratchFolder();
const run = (args: string[], env = {}) =>
  promisify(execFile)(process.execPath, args, { cwd: project, env: { ...process.env, ...env } });

const blockOf = (page: string, language: string) =>
  readFileSync(page, 'utf8').split(`\`\`\`${language}\n`)[1]!.split('```')[0]!;

const TYPED = `
  import { defineSource } from 'hintgate';
  import { HintgateClient, type MethodName } from 'hintgate/client';

  export const source = defineSource({
    params: { tag: {} },
    // @ts-expect-error It declares no such param.
    resolve: ({ params }) => [params.tag, params.other],
  });
  export const names: MethodName[] = ${JSON.stringify(Object.keys(methodTable))};
  export async function use(client: HintgateClient): Promise<string> {
    // @ts-expect-error There is no such method.
    await client.call('chain.apend', {});
    // @ts-expect-error It needs a query.
    await client.query();
    // @ts-expect-error It is a number.
    await client.context({ max_tokens: 'many' });
    const { objects } = await client.call('chain.get', { chain_id: 'a' });
    // @ts-expect-error There is no such field.
    objects[0].nothing;
    return objects[0].role;
  }`;

let product: Product;

beforeAll(async () => {
  const installed = join(project, 'node_modules/hintgate');
  mkdirSync(installed, { recursive: true });
  for (const part of ['package.json', 'dist/types', 'dist/client.js'])
    cpSync(part, join(installed, part), { recursive: true });
  symlinkSync(realpathSync('node_modules/zod'), join(project, 'node_modules/zod'));
  writeFileSync(join(project, 'package.json'), '{"type": "module"}');
  writeFileSync(join(project, 'typed.ts'), TYPED);
  const example = blockOf('docs/clients.md', 'ts');
  writeFileSync(join(project, 'example.ts'), `declare const process: any;\n${example}`);
  product = await startProduct();
});

test("the types hold in a consumer's project, where the docs' example compiles and runs", async () => {
  const tsc = resolve('node_modules/typescript/bin/tsc');
  const options = '--strict --module nodenext --target es2022 typed.ts example.ts'.split(' ');
  expect((await run([tsc, ...options]).catch((failure) => failure)).stdout).toBe('');
  const { stdout } = await run(['example.js'], { HINTGATE_URL: product.url });
  expect(stdout).toMatch(/## schema[^]*answer: 42[^]*unknown_hint/);
});

test('the client is one small file with no imports', () => {
  const code = readFileSync('dist/client.js', 'utf8');
  expect(code).not.toMatch(/\bimport\b|\brequire\(|\bprocess\b/);
  expect(code.length).toBeLessThan(12_000);
});

test("the API reference's request works, and rpc.discover lists every method", async () => {
  const { body } = await product.post(blockOf('docs/api.md', 'sh').split("'")[1]);
  expect(Object.keys(body.result.context)).toEqual(['schema', 'sample_data']);
  const { methods } = await product.call('rpc.discover');
  expect(methods.map(({ name }: any) => name)).toEqual(Object.keys(methodTable));
});

const textsIn = (folder: string, ending: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith(ending))
    .map((file) => readFileSync(join(folder, file), 'utf8'));

test('the types import no package but zod, which is installed with them', () => {
  const imported = textsIn('dist/types', '.d.ts').flatMap((text) =>
    [...text.matchAll(/(?:\bfrom |\bimport\()'([^.'][^']*)'/g)].map(([, name]) => name),
  );
  expect([...new Set(imported)]).toEqual(['zod']);
  expect(JSON.parse(readFileSync('package.json', 'utf8')).dependencies).toHaveProperty('zod');
});

test("zod's other languages stay out of the bundle, as long as it is imported with `* as z`", () => {
  expect(textsIn('dist', '.js').filter((text) => text.includes('attendu'))).toHaveLength(0);
});

test('the notices name the bundled libraries, with their licences', () => {
  const notices = readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8');
  for (const name of ['fastify', '@nestjs/core', 'pdfjs-dist', 'gpt-tokenizer'])
    expect(notices).toMatch(new RegExp(`^== ${name} \\d.*\\n\\n(?!==)`, 'm'));
});
