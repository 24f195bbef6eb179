import * as z from 'zod';
import { code, plain } from './markdown';

/** A schema in the manner of TypeScript, with the fields of objects `depth` levels down. */
function typeOf(schema: any, depth: number): string {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return [...new Set(options.map((it: any) => typeOf(it, depth)))].join(' | ');
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value: unknown) => JSON.stringify(value)).join(' | ');
  if (schema.type === 'array') {
    const item = typeOf(schema.items ?? {}, depth);
    return !item.startsWith('{') && item.includes(' | ') ? `(${item})[]` : `${item}[]`;
  }
  if (schema.type !== 'object') return [schema.type ?? 'any'].flat().join(' | ');
  if (depth === 0) return 'object';
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => {
    const optional = schema.required?.includes(name) ? '' : '?';
    return `${name}${optional}: ${typeOf(field, depth - 1)}`;
  });
  if (fields.length > 0) return `{${fields.join(', ')}}`;
  const value = typeOf(schema.additionalProperties ?? {}, depth);
  return value === 'any' ? 'object' : `{[name]: ${value}}`;
}

function about({ description, default: fallback, minimum, maximum, anyOf, maxItems: own }: any) {
  const range =
    maximum === undefined || maximum === Number.MAX_SAFE_INTEGER
      ? ''
      : minimum === undefined
        ? `At most ${maximum}.`
        : `${minimum} to ${maximum}.`;
  const maxItems = (anyOf ?? [{ maxItems: own }]).find((form: any) => form.maxItems)?.maxItems;
  const length = maxItems ? `At most ${maxItems} items.` : '';
  const isEmpty = fallback === undefined || /^(\[\]|\{\})$/.test(JSON.stringify(fallback));
  const usual = isEmpty ? '' : `Default ${code(JSON.stringify(fallback))}.`;
  return [description && plain(description), range, length, usual].filter(Boolean).join(' ');
}

export const fieldRow = (name: string, required: boolean, schema: any, depth = 1) => [
  code(required ? name : `${name}?`),
  code(typeOf(schema, depth)),
  about(schema),
];

/** A zod schema as the JSON Schema of what users write. */
export const writtenForm = (schema: z.ZodType): any =>
  z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });

/** One row for each field of an object, each followed by those of the objects within it. */
export function nestedRows(object: any, prefix = ''): string[][] {
  return Object.entries<any>(object.properties ?? {}).flatMap(([name, field]) => {
    const path = prefix + name;
    return [
      fieldRow(path, object.required?.includes(name), field, 0),
      ...(field.anyOf ?? [field]).flatMap((form: any) => [
        ...nestedRows(form, `${path}.`),
        ...nestedRows(form.items ?? {}, `${path}[].`),
        ...nestedRows(form.additionalProperties ?? {}, `${path}.NAME.`),
      ]),
    ];
  });
}
