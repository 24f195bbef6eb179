import { isObject } from '@hintgate/protocol';
import { JsonTextReader } from './json-reader';
import { didYouMean } from './nearest';
import type * as z from 'zod';

export type Issue = z.core.$ZodIssue;
type Path = PropertyKey[];

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce(
    (value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key],
    root,
  );
}

/** A request's params stand inside its body, which is the first level. */
export const PARAMS_LEVEL = 2;

/** Mends what has only one meaning: null for "not given", and a value that arrived as its JSON. */
function mend(root: unknown, { path, code }: Issue, jsonText: JsonTextReader): boolean {
  const parent = valueAt(root, path.slice(0, -1));
  const key = path.at(-1) as string;
  if (path.length === 0 || typeof parent !== 'object' || parent === null) return false;
  const fields = parent as Record<string, unknown>;
  const value = fields[key];
  if (value === null) return isObject(parent) && delete fields[key];
  if (code !== 'invalid_type' && code !== 'invalid_union') return false;
  const level = PARAMS_LEVEL + path.length - 1;
  const held = typeof value === 'string' ? jsonText.read(value, level) : undefined;
  if (held === undefined || typeof held === 'string') return false;
  fields[key] = held;
  return true;
}

/** Parses `input`, which it may change, as people and models really write it. */
export function lenientParse<T>(
  schema: z.ZodType<T>,
  input: unknown,
  jsonText = new JsonTextReader(),
): z.ZodSafeParseResult<T> {
  for (let round = 0; ; round++) {
    const parsed = schema.safeParse(input);
    if (parsed.success || round === 2) return parsed;
    if (parsed.error.issues.filter((issue) => mend(input, issue, jsonText)).length === 0)
      return parsed;
  }
}

export function pathText(path: Path): string {
  return path
    .map((key, at) => (typeof key === 'number' ? `[${key}]` : `${at > 0 ? '.' : ''}${String(key)}`))
    .join('');
}

/** The keys that `schema` takes in the object at `path` of `value`. */
function keysAt(schema: z.core.$ZodType | undefined, value: unknown, path: Path): string[] {
  const def = (schema as z.core.$ZodTypes | undefined)?._zod.def;
  const [key, ...rest] = path;
  const inside = (next: z.core.$ZodType | undefined): string[] =>
    keysAt(next, valueAt(value, [key ?? '']), rest);
  if (!def) return [];
  if ('innerType' in def) return keysAt(def.innerType, value, path);
  if (def.type === 'object')
    return key === undefined ? Object.keys(def.shape) : inside(def.shape[key as string]);
  if (def.type === 'array') return inside(def.element);
  if (def.type === 'record') return inside(def.valueType);
  if (def.type === 'pipe') return [def.in, def.out].flatMap((side) => keysAt(side, value, path));
  if (def.type !== 'union') return [];
  const tag = 'discriminator' in def ? (def.discriminator as string) : undefined;
  return def.options
    .filter((option) => !tag || option._zod.propValues?.[tag]?.has(valueAt(value, [tag]) as string))
    .flatMap((option) => keysAt(option, value, path));
}

/** A slip such as `{key:SECRET}` or `{key: a,SECRET}` turns a value into a key, which is not shown. */
function unknownKeyText(key: string, path: Path, schema: z.ZodType, input: unknown): string {
  const [name = ''] = /^[\p{L}\p{N}_.-]{0,80}/u.exec(key) ?? [];
  const known = keysAt(schema, input, path);
  const near = didYouMean(name, known);
  const takes = known.length > 0 ? ` It takes ${known.join(', ')}.` : '';
  if (!near && valueAt(input, [...path, key]) === null) {
    return `"${pathText(path) || 'the top level'}" has an entry with no value.${takes}`;
  }
  const remedy = key[name.length] === ':' ? ' Put a space after the colon.' : near || takes;
  return `"${pathText([...path, name === key ? name : `${name}…`])}" is not known.${remedy}`;
}

/** What is wrong and what to do, without the value, which may be a secret. */
export function issueText(issue: Issue, schema: z.ZodType, input: unknown): string {
  const where = pathText(issue.path);
  if (issue.code === 'unrecognized_keys') {
    return unknownKeyText(issue.keys[0] ?? '', issue.path, schema, input);
  }
  if (valueAt(input, issue.path) === undefined) return `"${where}" is missing.`;
  const forms =
    issue.code === 'invalid_union' ? issue.errors.flatMap(([first]) => first ?? []) : [];
  const deeper = forms.find((form) => form.path.length > 0 || form.code !== 'invalid_type');
  if (deeper) return issueText({ ...deeper, path: [...issue.path, ...deeper.path] }, schema, input);
  const types = forms.flatMap((form) => (form.code === 'invalid_type' ? [form.expected] : []));
  const problem = types.length > 0 ? `expected ${[...new Set(types)].join(' or ')}` : issue.message;
  const plain = problem
    .replace(/^Invalid (?:input:|discriminator value\.) expected/i, 'expected')
    .replace(/^Invalid input: /, '')
    .replace(/\brecord\b/, 'object');
  return `"${where}": ${plain.replace(/\.$/, '')}.`;
}
