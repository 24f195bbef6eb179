import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** What a list's choice shows. On a narrow screen it lies below the list, and is scrolled to. */
export function Revealed({
  when,
  children,
}: {
  when: unknown;
  children: ComponentChildren;
}): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    const { top } = element.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) element.scrollIntoView();
  }, [when]);
  return (
    <div class="stack revealed" ref={holder}>
      {children}
    </div>
  );
}
