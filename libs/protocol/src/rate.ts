export interface Rate {
  /** The rate as it was written, such as 600/min. */
  text: string;
  requests: number;
  periodMs: number;
}

export const RATE_FORM = /^([1-9]\d{0,11}) ?\/ ?(s|sec|second|m|min|minute|h|hour|d|day)$/;

const PERIODS_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** `text` has the form RATE_FORM. */
export function parseRate(text: string | undefined): Rate | undefined {
  if (text === undefined) return undefined;
  const [, requests, unit = ''] = RATE_FORM.exec(text) ?? [];
  const periodMs = PERIODS_MS[unit[0] as keyof typeof PERIODS_MS];
  return { text, requests: Number(requests), periodMs };
}
