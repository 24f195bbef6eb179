import type { ComponentProps, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { Field } from './basics';

/** A field for any text, which offers the known values as one types. */
export function Suggested({
  options,
  ...field
}: ComponentProps<typeof Field> & { options: string[] }): VNode {
  const id = useId();
  return (
    <div>
      <Field {...field} list={id} />
      <datalist id={id}>
        {options.map((option) => (
          <option key={option} value={option} />
        ))}
      </datalist>
    </div>
  );
}
