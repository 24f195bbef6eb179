import {
  invalidParams,
  type JsonObject,
  type Json,
  type ParamSpec,
  type SourceRequest,
} from '@hintgate/protocol';
import * as z from 'zod';

/** Always the caller's own tenant, from authentication. A request cannot set it. */
const TENANT = 'tenant';

export const PLACEHOLDER = /\{([A-Za-z_]\w*)\}/g;

export const paramsSetting = z
  .record(
    z.string(),
    z.union([
      z.string(),
      z.strictObject({ description: z.string().optional(), required: z.boolean().optional() }),
    ]),
  )
  .default({})
  .describe('For each param, what it means; or {description, required}.');

export type ParamsSetting = z.output<typeof paramsSetting>;

export const placeholdersIn = (template: string): string[] =>
  [...template.matchAll(PLACEHOLDER)].map(([, name]) => name as string);

/** The params that a source's template uses, with what its `params` setting says of them. */
export function declaredParams(used: string[], setting: ParamsSetting): Record<string, ParamSpec> {
  const unused = Object.keys(setting).find((name) => !used.includes(name));
  if (unused)
    throw new Error(`params.${unused} is used nowhere in this source. Use it, or remove it.`);
  return Object.fromEntries(
    used
      .filter((name) => name !== TENANT)
      .map((name) => {
        const spec = Object.hasOwn(setting, name) ? setting[name] : {};
        return [name, typeof spec === 'string' ? { description: spec } : { ...spec }];
      }),
  );
}

/** What a source's URL, statement or arguments are filled with. */
export const templateValues = ({ params, tenant }: SourceRequest): JsonObject => ({
  ...params,
  [TENANT]: tenant,
});

/** A param's value where only text fits. One that was left out is empty. */
export function textOf(name: string, value: Json | undefined): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '').toWellFormed();
  throw invalidParams('invalid_params', `The param "${name}" must be text or a number.`, {
    param: name,
  });
}
