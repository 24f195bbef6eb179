import type { ComponentChildren, VNode } from 'preact';
import type { Loaded } from '../api';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Problem({
  children,
  onRetry,
}: {
  children: ComponentChildren;
  onRetry?: () => void;
}): VNode {
  return (
    <div class="problem" role="alert">
      <span>{children}</span>
      {onRetry && <button onClick={onRetry}>Try again</button>}
    </div>
  );
}

/** A call's result, with its error above the last good one, or a placeholder until there is one. */
export function Await<T>({
  on,
  children,
}: {
  on: Loaded<T>;
  children: (data: T) => ComponentChildren;
}): VNode {
  return (
    <>
      {on.error && <Problem onRetry={on.reload}>{on.error.message}</Problem>}
      {on.data !== undefined && children(on.data)}
      {on.data === undefined && !on.error && (
        <div class="loading" role="status" aria-label="Loading">
          <i />
          <i />
          <i />
        </div>
      )}
    </>
  );
}
