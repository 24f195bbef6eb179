import { searchedWords } from '@hintgate/protocol/searched-words';
import type { VNode } from 'preact';

/** Text with the words of a search marked. */
export function Marked({ text, search = '' }: { text: string; search?: string }): VNode {
  const words = searchedWords(search).map(({ source }) => source);
  const pieces = words.length > 0 ? text.split(new RegExp(`(${words.join('|')})`, 'iu')) : [text];
  return <>{pieces.map((piece, at) => (at % 2 ? <mark key={at}>{piece}</mark> : piece))}</>;
}
