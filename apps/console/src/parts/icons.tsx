import type { VNode } from 'preact';

const PATHS = {
  overview: 'M3 12h4l3-7 4 14 3-7h4',
  playground: 'M7 4.5v15l12-7.5z',
  requests: 'M4 6h10M8 12h12M6 18h8',
  sources: 'M5 6c0-4 14-4 14 0s-14 4-14 0v12c0 4 14 4 14 0V6M5 12c0 4 14 4 14 0',
  chains: 'M6 3v18M6 15c0-5 12-2 12-8V5',
  sun: 'M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5 19 19M5 19l1.5-1.5M17.5 6.5 19 5',
  moon: 'M20 14a8 8 0 1 1-10-10 7 7 0 0 0 10 10',
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="glyph" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

export function Logo(): VNode {
  return (
    <span class="logo">
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <rect width="24" height="24" rx="6" />
        <path d="M7.5 6v12M16.5 6v12M7.5 12h9" />
      </svg>
      Hintgate
    </span>
  );
}
