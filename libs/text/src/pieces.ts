import { headOf } from './clip';

/** Places to cut, best first: before a block that is not indented, any block, a line, a sentence, a word. */
const BREAKS = [
  /^.*\n\r?\n(?=\S)/s,
  /^.*\n\r?\n/s,
  /^.*\n/s,
  /^.*(?:[.!?] |[。！？])/s,
  /^.*[\s,，、]/s,
];

/** Cuts a text into pieces of at most `chars`, at natural breaks. Joined, they are the text again. */
export function piecesOf(text: string, chars: number): string[] {
  const pieces: string[] = [];
  let rest = text;
  while (rest.length > chars) {
    const head = headOf(rest, chars);
    const half = chars >> 1;
    let length = head.length;
    for (const pattern of BREAKS) {
      const [upToBreak] = pattern.exec(head.slice(half)) ?? [];
      if (upToBreak === undefined) continue;
      length = half + upToBreak.length;
      break;
    }
    pieces.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return [...pieces, rest];
}
