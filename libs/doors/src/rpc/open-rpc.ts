import {
  isObject,
  methodTable,
  type JsonObject,
  type MethodSpec,
  type ResultOf,
} from '@hintgate/protocol';
import * as z from 'zod';
import manifest from '../../../../package.json' with { type: 'json' };

/**
 * A schema that stands alone, since OpenRPC would resolve a reference against the whole document.
 * Only "any JSON" is recursive, so a reference becomes the schema that allows anything.
 */
function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonObject {
  const written = z.toJSONSchema(schema, { io, target: 'draft-7', unrepresentable: 'any' });
  const { $schema: _dialect, definitions: _recursive, ...root } = written;
  return JSON.parse(JSON.stringify(root), (key, value: unknown) => {
    if (key === '$ref') return undefined;
    // Results gain fields, and zod's bounds for "any integer" say nothing.
    if (io === 'output' && key === 'additionalProperties' && value === false) return undefined;
    if (typeof value === 'number' && Math.abs(value) === Number.MAX_SAFE_INTEGER) return undefined;
    return value;
  });
}

function methodObject([name, spec]: [string, MethodSpec]): JsonObject {
  const { properties, required = [] } = jsonSchemaOf(spec.params, 'input');
  const params = Object.entries(isObject(properties) ? properties : {}).map(([param, schema]) => ({
    name: param,
    description: (schema as JsonObject).description,
    required: (required as string[]).includes(param),
    schema: schema as JsonObject,
  }));
  return {
    name,
    summary: spec.summary,
    paramStructure: 'by-name',
    // OpenRPC wants the required ones first.
    params: params.toSorted((a, b) => +b.required - +a.required),
    result: { name: 'result', schema: jsonSchemaOf(spec.result, 'output') },
    'x-permission': spec.permission,
    'x-repeatable': spec.repeatable,
  };
}

let document: ResultOf<'rpc.discover'> | undefined;

export function openRpcDocument(): ResultOf<'rpc.discover'> {
  return (document ??= Object.freeze({
    openrpc: '1.3.2',
    info: { title: 'Hintgate', description: manifest.description, version: manifest.version },
    methods: Object.entries<MethodSpec>(methodTable).map(methodObject),
  }));
}
