import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../format';
import { Marked } from './marked';

const CHARS_IN_LINE = 110;
/** Folding away less than this saves no room. */
const LEAST_FOLDED = 200;

interface TextProps {
  text: string;
  /** About how many lines show until the rest is asked for. */
  lines: number;
  isCode?: boolean;
  /** Words to mark. */
  search?: string;
}

export function LongText({ text, lines, isCode = false, search }: TextProps): VNode {
  const [isOpen, setOpen] = useState(false);
  const start = text
    .slice(0, lines * CHARS_IN_LINE)
    .split('\n', lines)
    .join('\n')
    .replace(/[\ud800-\udbff]$/, '');
  const folded = text.length - start.length;
  const isLong = folded >= LEAST_FOLDED;
  return (
    <div class={isCode ? 'long-text code' : 'long-text'}>
      <p dir="auto">
        <Marked text={isLong && !isOpen ? `${start.trimEnd()} …` : text} search={search} />
      </p>
      {isLong && (
        <button class="quiet" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show less' : `Show ${count(folded)} more characters`}
        </button>
      )}
    </div>
  );
}
