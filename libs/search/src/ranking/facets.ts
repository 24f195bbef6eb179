import { hash } from 'node:crypto';
import type { FeedDocument, Json, JsonObject } from '@hintgate/protocol';

/** A token of the index that says a field has a value. No term starts with an underscore. */
function facet(field: string | null, value: Json): string {
  const plain = typeof value === 'string' ? value : JSON.stringify(value);
  return `_${hash('sha1', JSON.stringify([field, plain])).slice(0, 20)}`;
}

export const typeFacet = (type: string): string => facet(null, type);

const presenceFacet = (field: string): string => facet(null, [field]);

/** The facets of each field. A nested field is named with dots, and an array has one for each value. */
function facetsByField(metadata: JsonObject): Map<string, string[]> {
  const fields = new Map<string, string[]>();
  const add = (field: string, value: Json | undefined): void => {
    if (value === undefined) return;
    if (Array.isArray(value)) {
      if (value.length === 0 && !fields.has(field)) fields.set(field, []);
      for (const member of value) add(field, member);
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, member] of Object.entries(value)) add(`${field}.${key}`, member);
    } else {
      const facets = fields.get(field) ?? [];
      facets.push(facet(field, value));
      fields.set(field, facets);
    }
  };
  for (const [field, value] of Object.entries(metadata)) add(field, value);
  return fields;
}

export type Typed = Pick<FeedDocument, 'metadata'> & { type: string };

const facetsOfFields = ({ type, metadata }: Typed): Map<string, string[]> =>
  facetsByField({ type, ...metadata });

/** Every part has this one. */
export const ANY_FACET = '_';

export function facetsOf(document: Typed): string[] {
  const fields = [...facetsOfFields(document)].flatMap(([field, facets]) => [
    presenceFacet(field),
    ...facets,
  ]);
  return [ANY_FACET, typeFacet(document.type), ...fields];
}

/** For each field that a filter names, the facets of which a document needs one. */
export type Filter = Map<string, string[]>;

export const filterOf = (filter: JsonObject = {}): Filter => facetsByField(filter);

export const anyOf = (tokens: string[]): string =>
  `(${tokens.map((token) => `"${token}"`).join(' OR ')})`;

/** To follow an FTS5 query. A field that is absent counts as null. */
export function conditionOf(filter: Filter): string {
  const conditions = [...filter].map(([field, wanted]) => {
    if (wanted.length === 0) return ` NOT "${ANY_FACET}"`;
    return wanted.includes(facet(field, null))
      ? ` NOT ("${presenceFacet(field)}" NOT ${anyOf(wanted)})`
      : ` AND ${anyOf(wanted)}`;
  });
  return conditions.join('');
}

/** An item was sent for this very request, so only a field that it has can rule it out. */
export function itemPasses(item: Typed, filter: Filter): boolean {
  if (filter.size === 0) return true;
  const fields = facetsOfFields(item);
  return [...filter].every(
    ([field, wanted]) => fields.get(field)?.some((held) => wanted.includes(held)) ?? true,
  );
}
