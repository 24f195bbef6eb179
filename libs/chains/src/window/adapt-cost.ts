import { priceOf } from '../formats/media-price';
import { vendorOf } from '../formats/vendors';
import { isInFormat, isOwn, type Costed, type Target } from './target';

/** Media is stored at one price, and each reader has its own. */
function mediaSurcharge(entry: Costed, target: Target): number {
  const { media } = entry.traits;
  if (!media) return 0;
  const { format, model } = target;
  const vendor = vendorOf(format, model);
  const isAsGiven = isInFormat(entry, target);
  const takesRecordings = format === 'gemini' || format === 'ai-sdk';
  return media.items.reduce((total, medium) => {
    if (isAsGiven) return total + priceOf(medium, vendor, model);
    const isRecording = medium.kind === 'audio' || medium.kind === 'video';
    if (medium.stays || (isRecording && !takesRecordings)) return total;
    return (
      total +
      priceOf(medium.kind === 'image' ? { ...medium, detail: undefined } : medium, vendor, model)
    );
  }, -media.tokens);
}

/** The tokens that an object takes once it is adapted to the target. */
export function costOf(entry: Costed, target: Target): number {
  const { reasoning = 0, extras = 0, converted = 0, escapes = 0 } = entry.traits;
  return (
    entry.tokens +
    (isOwn(entry, target) ? reasoning : 0) +
    (isInFormat(entry, target) ? Math.max(extras, converted) : converted) +
    (target.format === 'gemini' ? escapes : 0) +
    mediaSurcharge(entry, target)
  );
}
