import type { Form, Json } from '@hintgate/protocol';
import { memoize } from '../memoize';
import type { Layout, Packed, PackedPart } from './pack';

const serialised = memoize((form: Form) => JSON.stringify(form.json()));
const NO_OPTIONS = {};
const textOf = (form: Form): string => serialised(form, NO_OPTIONS);

const present = (parts: PackedPart[]): PackedPart[] => parts.filter(({ part }) => part.shape);

export const jsonLayout: Layout = {
  textOf,
  joiningTokens: () => 0,
  render(parts) {
    const fields = present(parts).map(({ part, forms }) => {
      const values = forms.map(textOf).join(',');
      return `${JSON.stringify(part.name)}:${part.shape === 'single' ? values || 'null' : `[${values}]`}`;
    });
    return `{${fields.join(',')}}`;
  },
};

/** The value that `jsonLayout` measured. */
export function contextOf({ parts, text }: Packed): Record<string, Json> {
  const context: Record<string, Json> = {};
  for (const { part, forms } of text === undefined ? [] : present(parts)) {
    const values = forms.map((form) => form.json());
    context[part.name] = part.shape === 'single' ? (values[0] ?? null) : values;
  }
  return context;
}
