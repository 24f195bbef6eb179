import * as z from 'zod';
import type { Wire } from './patch';

/** A fault in one message. Whoever reads the list says which message it is. */
export class InvalidMessage extends Error {}

export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  const type = (value as Wire | null)?.type;
  const where = [typeof type === 'string' ? type.slice(0, 60) : [], path].flat().join('.');
  throw new InvalidMessage(where ? `${where}: ${message}` : message);
}

// Making a schema costs far more than using it, so these are made once and shared.
export const anyText = z.string();

export const typedList = z.array(z.looseObject({ type: z.string() }));

export const textOrList = z.union([z.string(), typedList], {
  error: 'expected a string, or an array of parts that each have a `type`',
});

export const withText = z.looseObject({ text: z.string() });

/** Refuses a field that only another format has, which would otherwise be lost. */
export const foreignField = z.never({ error: 'this field belongs to another format' }).optional();

export function foreignPart(given: Wire): never {
  throw new InvalidMessage(`this format has no part of type ${JSON.stringify(given.type)}`);
}
