import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { methodTable } from '@hintgate/protocol';
import { openRpcDocument } from '@hintgate/doors/rpc/open-rpc';
import { Ajv } from 'ajv';
import { COMMANDS } from '../../apps/cli/src/commands/all';
import { runCommand } from '../support/process';
import { sourceTexts } from './pages/errors';
import { GENERATED } from './reference';

test.each(Object.keys(GENERATED))('%s is what "npm run reference" writes', async (path) => {
  expect(readFileSync(path, 'utf8')).toBe(await GENERATED[path]!());
});

test('the reference has every command that --help lists', async () => {
  const { stdout } = await runCommand(['--help']);
  const listed = stdout.split('Commands:')[1]!.match(/(?<=^ {2})\w+/gm);
  expect([...COMMANDS.map((command) => command.name()), 'help']).toEqual(listed);
});

test('the reference has every metric that the code names', () => {
  const named = sourceTexts('libs/telemetry').flatMap(
    (text) => text.match(/(?<=')hintgate_\w+(?=')/g) ?? [],
  );
  const page = readFileSync('docs/reference/metrics.md', 'utf8');
  expect(named.length).toBeGreaterThan(10);
  expect(named.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test.each(['settings', 'knowledge-file'])('every setting in %s has a meaning', (name) => {
  const page = readFileSync(`docs/reference/${name}.md`, 'utf8');
  expect(page.match(/^.*\| ((Default|At most) .*)? ?\|$/gm)).toBeNull();
});

test('the OpenRPC document is valid, and each of its schemas stands alone', () => {
  const { openrpcDocument } = createRequire(import.meta.url)('@open-rpc/meta-schema');
  // The meta-schema names its own copy of JSON Schema draft 7, which the validator has built in.
  const { $schema: _dialect, ...metaSchema } = JSON.parse(
    JSON.stringify(openrpcDocument)
      .replace(/"\$ref":"https:\/\/meta.json-schema.tools\/?#[^"]*"/g, '"type":"string"')
      .replace(
        /(?<="\$ref":")https:\/\/meta.json-schema.tools\/?/g,
        'http://json-schema.org/draft-07/schema',
      ),
  );
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const validate = ajv.compile(metaSchema);
  const document = JSON.parse(JSON.stringify(openRpcDocument()));
  validate(document);
  expect(validate.errors).toBeNull();
  expect(
    validate({
      ...document,
      methods: [{ name: 'a', params: [{ name: 'b', schema: { type: 5 } }] }],
    }),
  ).toBe(false);
  expect(document.methods.map(({ name }: any) => name)).toEqual(Object.keys(methodTable));
  expect(JSON.stringify(document)).not.toContain('$ref');
});
