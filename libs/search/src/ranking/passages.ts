import { piecesOf } from '@hintgate/text/pieces';
import { tableHeadersOf } from '@hintgate/text/table-headers';
import { splitFor } from './stop-terms';

/** A long document is ranked by its best part. */
const PART_CHARS = 4000;
/** A document up to this long is shown whole. */
const WHOLE_CHARS = 1600;
const PASSAGE_CHARS = 700;
const SENTENCE_CHARS = 200;
export const MOST_PASSAGES = 3;
/** A further passage needs this share of the best one's score. */
const FURTHER_SHARE = 0.6;
const SENTENCE_END = /(?<=[.!?] |[。！？])/;

export interface Part {
  /** Where it starts in its document. */
  start: number;
  text: string;
  /** The range of it that the question means, where words do not find one. */
  shown?: { from: number; to: number };
}

interface Sentence extends Part {
  score: number;
}

export function partsOf(text: string): Part[] {
  let end = 0;
  return piecesOf(text, PART_CHARS).map((piece) => ({
    start: (end += piece.length) - piece.length,
    text: piece,
  }));
}

const endOf = ({ start, text }: Part): number => start + text.length;

/** A sentence scores for its own terms, and half as much for further ones next to it. */
function sentencesOf(parts: Part[], weights: Map<string, number>): Sentence[] {
  const split = splitFor(weights);
  const sentences = [...new Map(parts.map((part) => [part.start, part])).values()]
    .sort((a, b) => a.start - b.start)
    .flatMap(({ start, text }) =>
      text
        .split(/(?<=\n)/)
        .flatMap((line) => (line.startsWith('|') ? line : line.split(SENTENCE_END)))
        .flatMap((sentence) => piecesOf(sentence, SENTENCE_CHARS))
        .map((piece) => ({
          start: (start += piece.length) - piece.length,
          text: piece,
          terms: split(piece).filter((term) => weights.has(term)),
        })),
    );
  const weightOf = (terms: string[]): number =>
    [...new Set(terms)].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0);
  return sentences.map(({ start, text, terms }, at) => {
    const around = sentences.slice(Math.max(0, at - 1), at + 2).flatMap((near) => near.terms);
    return { start, text, score: terms.length && weightOf(terms) + weightOf(around) };
  });
}

/** The sentences around one, of which more follow it than lead up to it. */
function passageAround(sentences: Sentence[], anchor: Sentence, chars: number): Sentence[] {
  const at = sentences.indexOf(anchor);
  const from = sentences.slice(0, at).find(({ start }) => anchor.start - start <= chars / 4);
  const { start } = from ?? anchor;
  return sentences.filter(
    (sentence) =>
      sentence === anchor || (sentence.start >= start && endOf(sentence) <= start + chars),
  );
}

/** Adds the header of each table that one of the `chosen` sentences is in. */
function withHeaders(chosen: Sentence[], sentences: Sentence[], parts: Part[]): Sentence[] {
  const headers = parts.flatMap(({ start: offset, text }) =>
    tableHeadersOf(text).flatMap(({ start, end, tableEnd }) => {
      const isBefore =
        (limit: number) =>
        (sentence: Sentence): boolean =>
          sentence.start >= offset + start && sentence.start < offset + limit;
      return chosen.some(isBefore(tableEnd)) ? sentences.filter(isBefore(end)) : [];
    }),
  );
  return [...chosen, ...headers];
}

/** In the document's order, with an ellipsis wherever something is left out. */
function quote(sentences: Sentence[], documentChars: number): string {
  let text = '';
  let end = 0;
  for (const sentence of [...new Set(sentences)].sort((a, b) => a.start - b.start)) {
    // A table's rows stay on lines of their own.
    const gap = sentence.text.startsWith('|') && text ? '\n…\n' : ' … ';
    text = (sentence.start > end ? text.trimEnd() + gap : text) + sentence.text;
    end = endOf(sentence);
  }
  return `${text.trim()}${end < documentChars ? ' …' : ''}`;
}

function meantAmong(
  sentences: Sentence[],
  { start: offset = 0, shown }: Partial<Part> = {},
): Sentence[] {
  if (!shown) return [];
  return sentences.filter(
    (one) => endOf(one) > offset + shown.from && one.start < offset + shown.to,
  );
}

/** What to show of a document whose best parts these are: the fullest text, then ever shorter ones. */
export function excerptsOf(
  parts: Part[],
  documentChars: number,
  weights: Map<string, number>,
  isWhole = false,
): string[] {
  const whole =
    documentChars <= (isWhole ? PART_CHARS : WHOLE_CHARS) ? (parts[0]?.text ?? '') : undefined;
  if (whole !== undefined && documentChars <= SENTENCE_CHARS) return [whole];
  const sentences = sentencesOf(parts, weights);
  const meant = whole === undefined ? meantAmong(sentences, parts[0]) : [];
  const ranked = (meant.length > 0 ? meant : sentences).toSorted((a, b) => b.score - a.score);
  const best = ranked[0] as Sentence;
  const passages = [passageAround(sentences, best, PASSAGE_CHARS)];
  for (const next of ranked) {
    if (passages.length === MOST_PASSAGES || next.score <= best.score * FURTHER_SHARE) break;
    if (passages.some((passage) => passage.includes(next))) continue;
    passages.push(passageAround(sentences, next, PASSAGE_CHARS));
  }
  const show = (chosen: Sentence[]): string =>
    quote(withHeaders(chosen, sentences, parts), documentChars);
  const excerpts = [
    whole ?? show(meant.length > 0 ? meant : passages.flat()),
    show(passages[0] ?? []),
    show(passageAround(sentences, best, SENTENCE_CHARS)),
  ];
  return excerpts.filter((text, at) => text.length < 0.9 * (excerpts[at - 1]?.length ?? Infinity));
}
