// A name with punctuation, such as 2.4.7 or node.js, has a term for its exact spelling beside those
// of its parts. Like a stop term it ends in an underscore, and adds nothing to a text's length.

const JOINED = /(?<![a-z\d])[a-z\d]+(?:(?:(?:[._/-]|::?)[a-z\d]+)+(?:\+\+)?|\+\+)/g;
const DOTTED_NUMBER = /(?<![\d.])\d+(?:\.\d+)+/g;
const LONGEST_NAME = 80;
/** A letter alone says nothing of C++ or F#, and C is another language. */
const LETTER_NAME = /(?<![\p{sc=Latin}\d])([A-Za-z])(?:\+\+|([#♯])(?![A-Za-z]))/gu;

/** FTS5 splits tokens at ASCII's punctuation, but not at its full-width forms. */
const termOf = (name: string): string =>
  `${name.replace(/[^a-z\d]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0))}_`;

export const isExactTerm = (term: string): boolean => /[\uff01-\uff5e].*_$/.test(term);

export const spellingOf = (term: string): string => term.slice(0, -1).normalize('NFKC');

/** `C++` becomes the one word `cplusplus`, and `C#` becomes `csharp`. */
export function withLetterNamesSpelled(text: string): string {
  if (!/\+\+|[#♯]/.test(text)) return text;
  return text.replace(
    LETTER_NAME,
    (_name, letter: string, sharp?: string) => ` ${letter}${sharp ? 'sharp' : 'plusplus'} `,
  );
}

/** A version also counts by itself where it is part of a name, as in `v2.4.7` or `lib-2.4.7.zip`. */
export function exactTermsOf(text: string): string[] {
  return (text.toLowerCase().match(JOINED) ?? []).flatMap((name) => {
    const names = new Set([name, ...(name.match(DOTTED_NUMBER) ?? [])]);
    return [...names].filter(({ length }) => length <= LONGEST_NAME).map(termOf);
  });
}
