import type { ComponentChildren, VNode } from 'preact';

const TONES: Record<string, string> = {
  ok: 'good',
  closed: 'good',
  working: 'good',
  accepted: 'good',
  masked: 'violet',
  proposed: 'warn',
  deprecated: 'warn',
  failing: 'warn',
  cut_off: 'bad',
  no_worker: 'bad',
  cached: 'accent',
  sampled: 'accent',
  locked: 'violet',
  readonly: 'violet',
  partial: 'warn',
  stale: 'warn',
  half_open: 'warn',
  hidden: 'warn',
  error: 'bad',
  failed: 'bad',
  timeout: 'bad',
  unavailable: 'bad',
  open: 'bad',
  deleted: 'bad',
};

/** A status as a word, in the colour that goes with it. */
export function Badge({
  status,
  children,
}: {
  status: string;
  children?: ComponentChildren;
}): VNode {
  return <span class={`badge ${TONES[status] ?? ''}`}>{children ?? status.replace('_', ' ')}</span>;
}

export function Card({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ComponentChildren;
  children: ComponentChildren;
}): VNode {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside && <div class="row">{aside}</div>}
      </header>
      {children}
    </section>
  );
}

export function Table({ head, rows }: { head: string[]; rows: ComponentChildren[][] }): VNode {
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {head.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, at) => (
            <tr key={at}>
              {cells.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

interface InputProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
}

export function Field({
  label,
  value,
  onChange,
  rows,
  ...rest
}: InputProps & { rows?: number; list?: string }): VNode {
  const onInput = (event: Event): void => onChange((event.target as HTMLInputElement).value);
  return (
    <label class="field">
      <span>{label}</span>
      {rows ? (
        <textarea
          rows={rows}
          value={value}
          onInput={onInput}
          spellcheck={false}
          placeholder={rest.placeholder}
        />
      ) : (
        <input type="text" value={value} onInput={onInput} spellcheck={false} {...rest} />
      )}
    </label>
  );
}

/** With a placeholder, choosing none is an option. */
export function Choice({
  label,
  value,
  onChange,
  placeholder,
  options,
}: InputProps & { options: string[] }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {placeholder && <option value="">{placeholder}</option>}
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

export function Meter({ share }: { share: number }): VNode {
  return (
    <span class="meter">
      <i style={{ width: `${Math.min(100, 100 * share)}%` }} />
    </span>
  );
}

/** A reply as the model gets it. Headings and notices are coloured, and all of it stays text. */
export function ReplyText({ text }: { text: string }): VNode {
  const classOf = (line: string): string | undefined => {
    if (line.startsWith('## ')) return 'heading';
    return /^\[.*\]$/.test(line) ? 'notice' : undefined;
  };
  return (
    <pre class="reply" tabIndex={0}>
      {text.split('\n').map((line, at) => (
        <div key={at} class={classOf(line)}>
          {line}
        </div>
      ))}
    </pre>
  );
}
