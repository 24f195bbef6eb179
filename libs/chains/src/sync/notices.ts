import { isUsersOwn, separateNotices } from '../agent-files/notices';
import type { Draft } from '../drafts';
import { contentParts, textOf } from '../parts';

/** Searching a longer turn could hold up other requests, so it is taken for the user's words. */
const SEARCHED_CHARS = 200_000;

function passagesOf({ role, body: { content } }: Draft): ReturnType<typeof separateNotices> {
  const isShort = textOf(contentParts(content)).length <= SEARCHED_CHARS;
  return isShort ? separateNotices({ role, content }) : [{ role, content }];
}

/** What the user wrote in a turn, without the notices that an agent put around it. */
export const usersWordsIn = (draft: Draft): string =>
  textOf(
    passagesOf(draft)
      .filter(isUsersOwn)
      .flatMap(({ content }) => contentParts(content)),
  );

/** Marks a turn that holds nothing but an agent's notices. A mixed one stays whole, as it is sent. */
export function withNoticeMarked(draft: Draft): Draft {
  if (draft.role !== 'user') return draft;
  const passages = passagesOf(draft);
  if (passages.some(isUsersOwn)) return draft;
  const { role, body, settings } = draft;
  const metadata = { ...(passages[0]?.metadata as object), ...settings.metadata };
  return { role, body, settings: { ...settings, metadata } };
}
