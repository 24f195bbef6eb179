import type { DocumentParam, FeedDocument } from '@hintgate/protocol';

export function documentOf({ id, title, text, type, metadata }: DocumentParam): FeedDocument {
  return {
    id: String(id),
    title: title ?? undefined,
    text,
    type: type ?? undefined,
    metadata: metadata ?? undefined,
  };
}
