import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { ERROR_CODES, methodTable } from '@hintgate/protocol';
import { openRpcDocument } from '@hintgate/doors/rpc/open-rpc';
import { Ajv } from 'ajv';
import { clientMethodsText, withReference } from './reference';

const page = readFileSync('docs/api.md', 'utf8');

describe('what "npm run reference" writes is current', () => {
  test('docs/api.md', () => {
    expect(page).toBe(withReference(page));
    for (const name of Object.keys(methodTable)) expect(page).toContain(`### \`${name}\``);
  });

  test("the client's list of methods that are safe to repeat", () => {
    expect(readFileSync('libs/client/src/methods.generated.ts', 'utf8')).toBe(clientMethodsText());
  });
});

test('docs/api.md lists every error code', () => {
  const listed = [...page.matchAll(/^\| (-32\d+) +\| `(\w+)`/gm)].map(([, code, kind]) => [
    kind,
    Number(code),
  ]);
  expect(Object.fromEntries(listed)).toEqual(ERROR_CODES);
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
