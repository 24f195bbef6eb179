import type { Medium } from '@hintgate/protocol';
import type { Vendor } from './vendors';

type Image = Extract<Medium, { kind: 'image' }>;
type Size = [width: number, height: number];

/** Taken for a file that is given by its URL or id. */
const UNSEEN = { side: 2048, pages: 2, seconds: 30 };
/** A dense page's text, with the picture of the page that the model is also given. */
const PAGE_TOKENS: Record<Vendor, number> = {
  openai: 3000,
  anthropic: 4600,
  gemini: 1600,
  other: 4600,
};
/** Gemini's rates. OpenAI's for audio is lower. */
const TOKENS_A_SECOND = { audio: 32, video: 300 };

const scaled = ([width, height]: Size, factor: number): Size =>
  factor < 1 ? [width * factor, height * factor] : [width, height];
const within = (size: Size, longest: number): Size => scaled(size, longest / Math.max(...size));
const squares = ([width, height]: Size, side: number): number =>
  Math.ceil(width / side) * Math.ceil(height / side);

function claudeImage(size: Size, model: string): number {
  const isEarlier = /claude-3|(opus|sonnet|haiku)-4(?![-.][7-9]\b)/.test(model);
  const [longest, most] = isEarlier ? [1568, 1640] : [2576, 4784];
  const fitted = within(size, longest);
  return Math.min(most, Math.max(squares(fitted, 28), (fitted[0] * fitted[1]) / 750));
}

function openaiImage(size: Size, model: string, detail: Image['detail']): number {
  const fitted = within(size, 2048);
  const tiled =
    85 + (detail === 'low' ? 0 : 170 * squares(scaled(fitted, 768 / Math.min(...fitted)), 512));
  if (/gpt-4o|(gpt-(4|4\.[15]|5|5\.1)|\bo[13])(?![.\d]|.*-(mini|nano))/.test(model)) return tiled;
  const patches = squares(size, 32);
  if (/nano|mini/.test(model))
    return Math.min(patches, 1536) * (model.includes('nano') ? 2.46 : 1.72);
  if (detail === 'low') return Math.max(tiled, 1.2 * squares(within(size, 512), 32));
  const isScaled = detail === 'high' || (detail !== 'original' && /gpt-5\.[2-4]\b/.test(model));
  return Math.max(tiled, 1.2 * Math.min(patches, isScaled ? 2500 : 10_000));
}

function geminiImage(size: Size, model: string, detail: Image['detail']): number {
  const fitted = within(size, 3072);
  const side = Math.min(768, Math.max(256, Math.floor(Math.min(...fitted) / 1.5)));
  const tiled = 258 * (Math.max(...size) <= 384 ? 1 : squares(fitted, side));
  const flat = detail === 'ultra_high' ? 2240 : 1120;
  if (/gemini-[12]\b/.test(model)) return tiled;
  return /gemini-\d/.test(model) ? flat : Math.max(tiled, flat);
}

const IMAGE_PRICES = { openai: openaiImage, anthropic: claudeImage, gemini: geminiImage };

/** By the provider's own formula. Where the model is not known, the dearest one applies. */
export function priceOf(medium: Medium, vendor: Vendor, model = ''): number {
  if (medium.kind === 'document') return (medium.pages ?? UNSEEN.pages) * PAGE_TOKENS[vendor];
  if (medium.kind !== 'image')
    return (medium.seconds ?? UNSEEN.seconds) * TOKENS_A_SECOND[medium.kind];
  const size: Size = [medium.width || UNSEEN.side, medium.height || UNSEEN.side];
  const prices = vendor === 'other' ? Object.values(IMAGE_PRICES) : [IMAGE_PRICES[vendor]];
  const name = vendor === 'other' ? '' : model.toLowerCase();
  return Math.ceil(Math.max(...prices.map((price) => price(size, name, medium.detail))));
}
