import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

/** A button for what cannot be undone. It asks again, and the second half of a double click is no answer. */
export function Confirm({ label, onConfirm }: { label: string; onConfirm: () => void }): VNode {
  const [isAsking, setAsking] = useState(false);
  const click = ({ detail: clicks }: MouseEvent): void => {
    if (clicks > 1) return;
    if (isAsking) onConfirm();
    setAsking(!isAsking);
  };
  return (
    <button
      class={isAsking ? 'small danger' : 'small'}
      onClick={click}
      onBlur={() => setAsking(false)}
    >
      {isAsking ? `${label} for good?` : label}
    </button>
  );
}
