import type { ChainFormat, ChainParams, Outline } from '@hintgate/protocol';

/** Who a window is for. */
export interface Target {
  format: ChainFormat;
  model: string | undefined;
  /** The window must start and end with the user. */
  userAtEnds: boolean;
  /** The share of the budget that is left free, because its tokenizer is not the one we count with. */
  margin: number;
  /** No budget was given, so this is the conversation itself and not a window on it. */
  unbudgeted: boolean;
}

const MARGINS = { openai: 0, anthropic: 0.2, gemini: 0.1, other: 0.1 };

function vendorOf(format: ChainFormat, model: string | undefined): keyof typeof MARGINS {
  if (format === 'anthropic' || /claude/i.test(model ?? '')) return 'anthropic';
  if (format === 'gemini' || /gemini/i.test(model ?? '')) return 'gemini';
  if (model === undefined) return format === 'ai-sdk' ? 'other' : 'openai';
  return /(^|[/:])(gpt|chatgpt|codex|o\d)/i.test(model) ? 'openai' : 'other';
}

export function targetOf({
  format,
  model,
  margin,
  max_tokens,
}: ChainParams<'chain.render'>): Target {
  const vendor = vendorOf(format, model);
  const userAtEnds = format !== 'context' && (vendor === 'anthropic' || vendor === 'gemini');
  return {
    format,
    model,
    userAtEnds,
    margin: margin ?? MARGINS[vendor],
    unbudgeted: max_tokens === undefined,
  };
}

/** Whether the object came in the target's format, and not from another model. */
export function isOwn({ role, traits }: Outline, { format, model }: Target): boolean {
  if (format !== 'context' && traits.format !== format) return false;
  return role !== 'assistant' || !model || !traits.model || traits.model === model;
}
