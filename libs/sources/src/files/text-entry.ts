import { maskSecrets } from '@hintgate/masking/mask';
import type { FeedEntry } from '@hintgate/protocol';
import { documentsOf } from './documents';
import { holdsPrivateKey, isBinary } from './skipped';
import { PRIVATE_KEY, Unreadable } from './unreadable';

export function checkedText(text: string): string {
  if (isBinary(text)) throw new Unreadable('it has NUL bytes, as a binary does. Save it as UTF-8');
  if (holdsPrivateKey(text)) throw new Unreadable(PRIVATE_KEY);
  return text;
}

export const textEntry = (id: string, text: string): FeedEntry =>
  documentsOf(id, maskSecrets(checkedText(text)));
