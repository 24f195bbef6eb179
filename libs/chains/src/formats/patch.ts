import { isObject, type Patch } from '@hintgate/protocol';

/** A JSON object as a provider's API has it. */
export type Wire = Record<string, unknown>;

export function sameJson(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return changes(a, b, []).length === 0;
  return a.length === b.length && a.every((item, index) => sameJson(item, b[index]));
}

function changes(from: unknown, to: unknown, path: string[]): Patch {
  if (from === to) return [];
  if (isObject(from) && isObject(to)) {
    const own = (object: Wire, key: string): unknown =>
      Object.hasOwn(object, key) ? object[key] : undefined;
    const keys = new Set([...Object.keys(from), ...Object.keys(to)]);
    return [...keys].flatMap((key) => changes(own(from, key), own(to, key), [...path, key]));
  }
  if (Array.isArray(from) && Array.isArray(to) && sameJson(from, to)) return [];
  return [to === undefined ? [path] : [path, to]];
}

/** What turns the form that we would write into the one that we were given. */
export function patchBetween(written: unknown, given: unknown): Patch | undefined {
  const patch = changes(written, given, []);
  return patch.length > 0 ? patch : undefined;
}

function withValue(target: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const object = isObject(target) ? target : {};
  return { ...object, [key]: withValue(object[key], rest, value) };
}

/** The patch without what it says of these fields, at any depth. */
export function withoutFields(patch: Patch | undefined, fields: RegExp): Patch | undefined {
  const rest = patch?.filter(([path]) => !fields.test(path.at(-1) ?? ''));
  return rest?.length ? rest : undefined;
}

export function patched(written: Wire, patch: Patch | undefined): Wire {
  let result: unknown = written;
  for (const [path, value] of patch ?? []) result = withValue(result, path, value);
  return isObject(result) ? result : written;
}
