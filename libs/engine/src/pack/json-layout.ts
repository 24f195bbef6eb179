import type { Form, Json } from '@hintgate/protocol';
import { oncePer } from '@hintgate/text/once-per';
import { Measures } from './measures';
import type { Layout, Packed, PackedPart } from './pack';

const textOf = oncePer((form: Form): string => JSON.stringify(form.json()));

const present = (parts: PackedPart[]): PackedPart[] => parts.filter(({ part }) => part.shape);

export const jsonLayout: Layout = {
  textOf,
  measures: new Measures(textOf),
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
