import type { ChainFormat, ChainParams, Outline, ProviderFormat } from '@hintgate/protocol';
import { vendorOf } from '../formats/vendors';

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

export type ProviderTarget = Target & { format: ProviderFormat };

/** As much of an object as its cost depends on. */
export type Costed = Pick<Outline, 'role' | 'tokens' | 'traits'>;

const MARGINS = { openai: 0, anthropic: 0.2, gemini: 0.1, other: 0.1 };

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

/** Whether the target's format can hold all of the object as it came. */
export const isInFormat = ({ traits }: Costed, { format }: Target): boolean =>
  format === 'context' || traits.format === format;

/** Whether the object came in the target's format, and not from another model. */
export function isOwn(outline: Costed, target: Target): boolean {
  const { role, traits } = outline;
  const { model } = target;
  return (
    isInFormat(outline, target) &&
    (role !== 'assistant' || !model || !traits.model || traits.model === model)
  );
}
