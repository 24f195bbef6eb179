import { invalidParams, isObject, type MethodSpec } from '@hintgate/protocol';
import { JsonTextReader } from '@hintgate/text/json-reader';
import { issueText, lenientParse, PARAMS_LEVEL } from '@hintgate/text/lenient-parse';

const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])[A-Z]+/g, '_$&').toLowerCase();

/** Checks a method's params. Names may be camelCase, and values may arrive as their JSON. */
export function parseParams(
  { params: schema }: MethodSpec,
  given: unknown,
  jsonText = new JsonTextReader(),
): Record<string, unknown> {
  const params = (Array.isArray(given) && given.length <= 1 ? (given[0] as unknown) : given) ?? {};
  if (!isObject(params)) {
    throw invalidParams(
      'invalid_params',
      'Give params by name, in an object: {"context_hint": "schema"}.',
    );
  }
  const { shape } = schema;
  for (const name in params) {
    if (Object.hasOwn(shape, name)) continue;
    const meant = snakeCase(name);
    if (!Object.hasOwn(shape, meant)) continue;
    if (params[meant] !== undefined) {
      throw invalidParams(
        'invalid_params',
        `"${name}" and "${meant}" are the same param. Give one of them.`,
      );
    }
    params[meant] = params[name];
    delete params[name];
  }
  // These take one name or a list, so a list that arrives as its JSON would pass for a name.
  for (const name of ['context_hint', 'required', 'table_name', 'audience', 'capability']) {
    const value = params[name];
    const list =
      typeof value === 'string' && value.startsWith('[')
        ? jsonText.read(value, PARAMS_LEVEL)
        : undefined;
    if (Array.isArray(list)) params[name] = list;
  }

  const parsed = lenientParse(schema, params, jsonText);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const unknown = issues.find(({ code }) => code === 'unrecognized_keys');
  const shown = unknown ? [unknown] : issues.slice(0, 3);
  let message = shown.map((issue) => `The param ${issueText(issue, schema, params)}`).join(' ');
  if ('sql' in params && 'query' in shape) message += ' The statement goes in "query".';
  throw invalidParams(unknown ? 'unknown_param' : 'invalid_params', message, {
    param: String(shown[0]?.path[0] ?? '') || undefined,
  });
}
