import type { Body, ContentPart, ProviderFormat } from '@hintgate/protocol';
import {
  contentParts,
  isMedia,
  plainText,
  withContent,
  partsOf,
  textOf,
  textPart,
  type MediaPart,
  type Part,
} from '../parts';
import { FORMATS } from './formats';
import { mediaTypeOf } from './media';
import { patched } from './patch';
import { isUploaded } from './stand-ins';

const TEXT_TYPE =
  /^text\/|^application\/(.+\+)?(json|x-ndjson|xml|(x-)?yaml|toml|javascript|sql)\b/;

function textIn(part: MediaPart): ContentPart | undefined {
  if (part.type !== 'file' || !part.data || !TEXT_TYPE.test(mediaTypeOf(part))) return undefined;
  const text = Buffer.from(part.data, 'base64').toString();
  return textPart(part.filename ? `[file ${part.filename}]\n${text}` : text);
}

/**
 * What stands for a text file, or for a part that only `format` can hold, in every other format.
 * It is empty if nothing can, and undefined for a part that needs no stand-in.
 */
export function standIns(
  part: Part,
  format: ProviderFormat | undefined,
): ContentPart[] | undefined {
  if (part.type === 'native') {
    const converted = format ? FORMATS[format].convert(part.value) : [];
    return converted.flatMap((each) => standIns(each, undefined) ?? each);
  }
  const text = part.type === 'file' ? textIn(part) : undefined;
  return text && [text];
}

/** A body's content as any model could read it. */
export function portableContent({ content, native }: Body): ContentPart[] {
  return contentParts(content)
    .flatMap((part) => standIns(part, native?.format) ?? part)
    .map((part) =>
      isMedia(part) && isUploaded(part) ? textPart(`[${part.type} left out]`) : part,
    );
}

export const readableText = (body: Body): string => textOf(portableContent(body));

/** Without these, a call names another tool. */
const TOOL_FAMILY = /^(namespace|toolset_name)$/;

/** The body with nothing that ties it to its producer, or to the other objects of its step. */
export function plainCopy(body: Body): Body {
  const parts = portableContent(body).map((part) => ({ ...part, native: undefined }));
  const copy = withContent(body, plainText(parts) ?? parts);
  for (const [at, { native }] of (body.tool_calls ?? []).entries()) {
    const family = native?.filter(([[field = '']]) => TOOL_FAMILY.test(field));
    if (!family?.length || !body.native) continue;
    copy.tool_calls![at]!.native = family;
    copy.native = { format: body.native.format };
  }
  return copy;
}

/** The calls that a provider runs itself: those that a body leaves open, and the earlier ones that it goes on with. */
export function linksOf(body: Body): { awaits: string[]; needs: string[] } {
  const format = body.native && FORMATS[body.native.format];
  const [started, awaits, needs] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const part of partsOf(body)) {
    if (part.type === 'call' && part.id) started.add(part.id);
    if (part.type !== 'native' && (part.type !== 'call' || !part.native)) continue;
    const wire = part.type === 'native' ? part.value : patched({}, part.native);
    const { starts, continues, ends } = format?.link?.(wire) ?? {};
    for (const id of [continues, ends]) if (id && !started.has(id)) needs.add(id);
    if (ends) awaits.delete(ends);
    if (starts && part.type === 'native') {
      started.add(starts);
      awaits.add(starts);
    }
  }
  return { awaits: [...awaits], needs: [...needs] };
}
