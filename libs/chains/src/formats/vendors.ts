import type { ChainFormat } from '@hintgate/protocol';

export type Vendor = 'openai' | 'anthropic' | 'gemini' | 'other';

export function vendorOf(format: ChainFormat, model: string | undefined): Vendor {
  if (format === 'anthropic' || /claude/i.test(model ?? '')) return 'anthropic';
  if (format === 'gemini' || /gemini/i.test(model ?? '')) return 'gemini';
  if (model === undefined) return format === 'ai-sdk' ? 'other' : 'openai';
  return /(^|[/:])(gpt|chatgpt|codex|o\d)/i.test(model) ? 'openai' : 'other';
}

/** Mistral serves OpenAI's format, with rules of its own. */
export const isMistral = (model = ''): boolean =>
  /(mis|mix|codes|devs|magis|minis|pix|vox)tral/i.test(model);
