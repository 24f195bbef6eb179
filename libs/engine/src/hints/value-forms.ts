import { isObject, type Form, type Item, type Json, type JsonObject } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { LazyForm } from '../pack/measures';

/** An item of a list is shortened only down to about this many characters; then it is cut whole. */
const LIST_ITEM_CHARS = 1200;
const CHARS_PER_ENTRY = 40;
const LEAST_KEYS = 12;

/** Keeps the first `entries` of each list and object and the start of each text, and says so. */
function shortened(value: Json | undefined, entries: number): Json {
  if (typeof value === 'string') return clip(value, entries * CHARS_PER_ENTRY);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (Array.isArray(value)) {
    const kept = value.slice(0, entries).map((entry) => shortened(entry, entries));
    return value.length > entries ? [...kept, `… ${value.length - entries} more`] : kept;
  }
  const fields = Object.entries(value);
  const kept = fields
    .slice(0, Math.max(entries, LEAST_KEYS))
    .map(([key, field]): [string, Json] => [key, shortened(field, entries)]);
  if (fields.length > kept.length) kept.push(['…', `${fields.length - kept.length} more`]);
  return Object.fromEntries(kept);
}

function formOf(source: string, make: () => Json): Form {
  return new LazyForm(
    // As JSON, a value stays on its line whatever it holds.
    () => JSON.stringify(make()),
    () => {
      const value = make();
      return isObject(value) ? { ...(value as JsonObject), context_source: source } : value;
    },
  );
}

/** A configured source's value as an item, with ever shorter forms if it is large. */
export function valueItem(source: string, value: Json, inList: boolean): Item {
  const whole = formOf(source, () => value);
  const forms = [whole];
  const chars = whole.text().length;
  const least = inList ? LIST_ITEM_CHARS / CHARS_PER_ENTRY : 1;
  if (inList && chars <= LIST_ITEM_CHARS) return { source, forms };
  for (let size = chars / 8; size >= least; size *= 0.7) {
    forms.push(formOf(source, () => shortened(value, Math.floor(size))));
  }
  return { source, forms };
}
