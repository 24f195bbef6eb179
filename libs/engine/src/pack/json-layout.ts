import type { Json } from '@hintgate/protocol';
import { measureOf } from './measures';
import type { Layout, Packed, PackedPart, Piece } from './pack';

const present = (parts: PackedPart[]): PackedPart[] => parts.filter(({ part }) => part.shape);

export const jsonLayout: Layout = {
  format: 'json',
  separator: '',
  joiningTokens: () => () => 0,
  piecesOf(parts) {
    const pieces: Piece[] = ['{'];
    for (const [place, { part, forms }] of present(parts).entries()) {
      const isList = part.shape === 'list';
      pieces.push(`${place > 0 ? ',' : ''}${JSON.stringify(part.name)}:${isList ? '[' : ''}`);
      for (const [at, form] of forms.entries()) {
        if (at > 0) pieces.push(',');
        pieces.push(measureOf(form, 'json'));
      }
      pieces.push(isList ? ']' : forms.length === 0 ? 'null' : '');
    }
    return [...pieces, '}'];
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
