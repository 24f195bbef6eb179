import { existsSync } from 'node:fs';

const isWord = (text: string): boolean => /^[\p{L}\p{N}'?]+$/u.test(text);

const isSource = (text: string): boolean =>
  /^(?:jdbc:)?(?:postgres(?:ql)?|mysql|mariadb)(?:\+\w+)?:\/\/\S*$/i.test(text) ||
  (!isWord(text) && existsSync(text));

/** These slips would otherwise be answered from the demo, or reported as a missing SQLite file. */
export function slipIn(question: string, [first]: string[]): string | undefined {
  if (isSource(question))
    return 'The question comes first, and then the sources: ask "Who ordered most?" shop.db';
  if (first === undefined || !isWord(question) || !isWord(first) || existsSync(first))
    return undefined;
  return `There is no file or folder "${first}". If it is part of the question, put the question in quotes.`;
}
