import { headOf } from '@hintgate/text/clip';
import { piecesOf } from '@hintgate/text/pieces';

/** About 500 tokens, which is as much as small models read. */
const PASSAGE_BYTES = 2000;
export const TITLE_CHARS = 200;
/** Pieces end at natural breaks, so each may be this much longer than an equal share. */
const SLACK = 1.2;

/** What one vector stands for: some of a part of a document. */
export interface Passage {
  /** Where it starts and ends in its part. */
  from: number;
  to: number;
}

/** The passage of a part that is most like the question. */
export interface Nearest extends Passage {
  likeness: number;
}

/** A part cut into passages of about equal length. */
export function passagesOf(text: string): Passage[] {
  const count = Math.ceil(Buffer.byteLength(text) / PASSAGE_BYTES);
  let end = 0;
  const pieces = count > 1 ? piecesOf(text, Math.ceil((SLACK * text.length) / count)) : [text];
  return pieces.map(({ length }) => ({ from: end, to: (end += length) }));
}

export const textOf = (title: string | undefined, part: string, { from, to }: Passage): string =>
  `${headOf(title ?? '', TITLE_CHARS)}\n${part.slice(from, to)}`.trim();
