import {
  DOCUMENT_LIMITS,
  invalidParams,
  isObject,
  type HintgateError,
  type MethodSpec,
} from '@hintgate/protocol';
import { JsonTextReader } from '@hintgate/text/json-reader';
import { issueText, lenientParse, PARAMS_LEVEL, type Issue } from '@hintgate/text/lenient-parse';
import { Pace } from '@hintgate/text/pace';
import * as z from 'zod';

type Params = Record<string, unknown>;

/** These take one name or a list, so a list that arrives as its JSON would pass for a name. */
const NAME_LISTS = ['context_hint', 'required', 'table_name', 'audience', 'capability'];
const DOCUMENT_LISTS = ['documents', 'items'];
const LISTS = new Set([...NAME_LISTS, ...DOCUMENT_LISTS]);

/** Lists of up to 10,000 objects. Checking one whole would hold up other requests. */
const OBJECT_LISTS = new Set([...DOCUMENT_LISTS, 'content', 'terms', 'queries']);
const SLICE = 100;

const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])[A-Z]+/g, '_$&').toLowerCase();

function namedParams(given: unknown, { shape }: z.ZodObject): Params {
  const params = (Array.isArray(given) && given.length <= 1 ? (given[0] as unknown) : given) ?? {};
  if (!isObject(params)) {
    const message = 'Give params by name, in an object: {"context_hint": "schema"}.';
    throw invalidParams('invalid_params', message);
  }
  for (const name in params) {
    if (Object.hasOwn(shape, name)) continue;
    const meant = snakeCase(name);
    if (!Object.hasOwn(shape, meant)) continue;
    if (params[meant] !== undefined) {
      const message = `"${name}" and "${meant}" are the same param. Give one of them.`;
      throw invalidParams('invalid_params', message);
    }
    params[meant] = params[name];
    delete params[name];
  }
  return params;
}

/** `offset` is where the list in `params` starts within the one that the caller sent. */
function refusalOf(
  issues: Issue[],
  schema: z.ZodObject,
  params: Params,
  offset = 0,
): HintgateError {
  const unknown = issues.find(({ code }) => code === 'unrecognized_keys');
  const shown = unknown ? [unknown] : issues.slice(0, 3);
  const textOf = (issue: Issue): string =>
    issueText(issue, schema, params).replace(/(?<=^"\w+\[)\d+/, (at) => `${Number(at) + offset}`);
  let message = shown.map((issue) => `The param ${textOf(issue)}`).join(' ');
  if ('sql' in params && 'query' in schema.shape) message += ' The statement goes in "query".';
  return invalidParams(unknown ? 'unknown_param' : 'invalid_params', message, {
    param: String(shown[0]?.path[0] ?? '') || undefined,
  });
}

async function checkInSlices(
  name: string,
  list: unknown[],
  listSchema: z.ZodType,
  jsonText: JsonTextReader,
): Promise<unknown[]> {
  const schema = z.object({ [name]: listSchema });
  const checked: unknown[] = [];
  const pace = new Pace();
  for (let start = 0; start < list.length; start += SLICE) {
    const slice = { [name]: list.slice(start, start + SLICE) };
    const parsed = lenientParse(schema, slice, jsonText);
    if (!parsed.success) throw refusalOf(parsed.error.issues, schema, slice, start);
    checked.push(...(parsed.data[name] as unknown[]));
    if (pace.due) await pace.pause();
  }
  return checked;
}

/** Checks a method's params. Names may be camelCase, and values may arrive as their JSON. */
export async function parseParams(
  { params: schema }: MethodSpec,
  given: unknown,
  jsonText = new JsonTextReader(),
): Promise<Params> {
  const params = namedParams(given, schema);
  const longLists: Params = {};
  for (const name in params) {
    const value = params[name];
    if (typeof value === 'string' && value.startsWith('[') && LISTS.has(name))
      params[name] = jsonText.read(value, PARAMS_LEVEL) ?? value;
    const list = params[name];
    if (!Array.isArray(list) || !OBJECT_LISTS.has(name) || !(name in schema.shape)) continue;
    // The schema itself is quick with a short list, and with one that is past its limit.
    if (list.length <= SLICE || list.length > DOCUMENT_LIMITS.count) continue;
    longLists[name] = await checkInSlices(name, list, schema.shape[name] as z.ZodType, jsonText);
    params[name] = [];
  }

  const parsed = lenientParse(schema, params, jsonText);
  if (!parsed.success) throw refusalOf(parsed.error.issues, schema, params);
  return Object.assign(parsed.data, longLists);
}
