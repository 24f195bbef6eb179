import { isObject } from '@hintgate/protocol';
import { parse, stringify } from 'yaml';
import type { Parsed, Section } from '../sections';

const METHODS = ['get', 'put', 'post', 'delete', 'options', 'head', 'patch', 'trace', 'query'];
/** An operation takes in this much of what its references point to, the nearest first. */
const REFERRED_CHARS = 3000;

type Fields = Record<string, unknown>;

const fieldsOf = (value: unknown): Fields => (isObject(value) ? value : {});

function targetOf(root: Fields, reference: string): unknown {
  if (!reference.startsWith('#/')) return undefined;
  const steps = reference.slice(2).split('/');
  return steps.reduce<unknown>((at, step) => {
    const name = decodeURIComponent(step.replace(/%(?![\da-f]{2})/gi, '%25'))
      .replaceAll('~1', '/')
      .replaceAll('~0', '~');
    return typeof at === 'object' && at !== null ? (at as Fields)[name] : undefined;
  }, root);
}

/** YAML with a line for each field, and all below that on the same line. Most of a line is then content. */
function compact(fields: Fields): string {
  const flow = (value: unknown): string =>
    typeof value === 'string'
      ? value.trim()
      : stringify(value, {
          collectionStyle: 'flow',
          lineWidth: 0,
          flowCollectionPadding: false,
          aliasDuplicateObjects: false,
          schema: 'failsafe',
        })
          .replace(/\s*\n\s*/g, ' ')
          .replace(/([{[]) | (?=[}\]])/g, '$1')
          .trim();
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}: ${flow(value)}`)
    .join('\n');
}

/** Media types with the same body are named together, so that it is written once. */
function merged(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(merged);
  if (!isObject(value)) return value;
  const entries: [string, unknown][] = [];
  for (const [name, field] of Object.entries(value)) {
    const last = entries.at(-1);
    const shown = merged(field);
    const isMediaType = /^\w+\/[\w.+*-]+$/.test(name);
    if (last && isMediaType && JSON.stringify(last[1]) === JSON.stringify(shown))
      last[0] += ` or ${name}`;
    else entries.push([name, shown]);
  }
  return Object.fromEntries(entries);
}

function referencesIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, field]) =>
    name === '$ref' && typeof field === 'string' ? field : referencesIn(field),
  );
}

/** Each reference is written out once, so a schema that refers to itself comes to an end. */
function withReferences(root: Fields, fields: Fields): string {
  const references = new Set(referencesIn(fields));
  let referred = '';
  for (const reference of references) {
    const target = targetOf(root, reference);
    if (target === undefined) continue;
    if (referred.length > REFERRED_CHARS) break;
    referred += `\n${compact({ [reference]: merged(target) })}`;
    for (const further of referencesIn(target)) references.add(further);
  }
  return compact(merged(fields) as Fields) + referred;
}

function operationsOf(root: Fields, path: string, given: unknown): Section[] {
  const { $ref, ...own } = fieldsOf(given);
  const item = { ...fieldsOf(typeof $ref === 'string' && targetOf(root, $ref)), ...own };
  return METHODS.filter((method) => isObject(item[method])).map((method) => {
    const {
      summary = item.summary,
      description = item.description,
      parameters,
      ...rest
    } = fieldsOf(item[method]);
    const all = [item.parameters, parameters].flat().filter(Boolean);
    const operation = `${method.toUpperCase()} ${path}`;
    const fields = { description, parameters: all.length > 0 ? all : undefined, ...rest };
    return {
      place: { operation },
      title: typeof summary === 'string' && summary ? summary : operation,
      text: `${operation}\n${withReferences(root, fields)}`,
      isWhole: true,
    };
  });
}

function componentsOf(root: Fields, pointer: string): Section[] {
  return Object.entries(fieldsOf(targetOf(root, `#/${pointer}`))).map(([name, value]) => ({
    place: { component: `${pointer.replace('components/', '')}/${name}` },
    title: name,
    text: compact(isObject(value) ? (merged(value) as Fields) : { [name]: value }),
  }));
}

/** Values stay text, so that version 1.10 is not 1.1. JSON's own parser is far quicker than YAML's. */
function read(text: string): Fields {
  try {
    return fieldsOf(
      /^\s*\{\s*"/.test(text)
        ? JSON.parse(text, (_name, value: unknown) =>
            typeof value === 'object' && value ? value : String(value),
          )
        : parse(text, {
            schema: 'failsafe',
            merge: true,
            logLevel: 'error',
            uniqueKeys: false,
            maxAliasCount: 10_000,
          }),
    );
  } catch {
    return {};
  }
}

/** OpenAPI 3 or Swagger 2. Undefined for any other JSON or YAML. */
export function parseOpenApi(text: string): Parsed | undefined {
  const root = /openapi|swagger/.test(text) ? read(text) : {};
  const { paths, webhooks, components, definitions: _, ...general } = root;
  if (typeof (root.openapi ?? root.swagger) !== 'string' || !(paths ?? webhooks ?? components))
    return undefined;
  const { title, ...info } = fieldsOf(general.info);
  const groups = [
    'definitions',
    ...Object.keys(fieldsOf(components)).map((name) => `components/${name}`),
  ];
  const overview: Section = {
    place: { section: 'info' },
    title: typeof title === 'string' ? title : undefined,
    text: compact({ ...info, ...general, info: undefined }),
  };
  const items = Object.entries({ ...fieldsOf(paths), ...fieldsOf(webhooks) });
  return {
    sections: [
      overview,
      ...items.flatMap(([path, item]) => operationsOf(root, path, item)),
      ...groups.flatMap((pointer) => componentsOf(root, pointer)),
    ],
  };
}
