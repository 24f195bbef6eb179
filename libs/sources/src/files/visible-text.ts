// What a reader of a file does not see is taken out. Line breaks stay, so line numbers still hold.
import { decodeHTMLStrict } from 'entities/decode';
import { fencedLines } from './headings';

const DATA_URI = /\bdata:[\w/+.;=-]{0,100};base64,[\w+/=%-]*/g;
/** One long run, or the lines of equal length that mail and certificates have. */
const ENCODED = /(?<![A-Za-z\d+/])(?:[A-Za-z\d+/]{60,}={0,2}(?:\n[ \t]*)?)+/g;
const ENCODED_CHARS = 200;

const INDENTED_CODE = /(?<=\n\n)(?:(?: {4}|\t).*\n*){1,1000}/.source;
const CODE = /(?<!`)`{1,2}[^`\n]{1,1000}`{1,2}/.source;
const UNSEEN =
  /<!--.{0,500}?-->|^ {0,3}<!--[^]*?(?:-->|(?![^]))|^ {0,3}<(script|style)\b[^]*?(?:<\/\1>|(?![^]))/
    .source;
const TAG = new RegExp(
  `</?(?:a|b|i|p|u|br|hr|em|h[1-6]|[uo]l|li|t[dhr]|div|img|kbd|pre|su[bp]|code|font|span|small|table|tbody|thead|center|figure|source|strong|details|picture|summary|figcaption|svg|path)(?:\\s[^<>]{0,2000})?/?>`,
).source;
const ENTITY = /&#?\w{1,32};/.source;
const MARKUP = new RegExp([INDENTED_CODE, CODE, UNSEEN, TAG, ENTITY].join('|'), 'gm');

const breaksOf = (text: string): string => text.replace(/[^\n]+/g, '');

const looksEncoded = (run: string): boolean =>
  run.length >= ENCODED_CHARS && /[A-Z]/.test(run) && /[a-z]/.test(run);

export function withoutBase64(text: string): string {
  return text
    .replace(DATA_URI, '')
    .replace(ENCODED, (run) => (looksEncoded(run) ? `…${breaksOf(run)}` : run));
}

function withoutHtml(markdown: string): string {
  return markdown.replace(MARKUP, (markup) => {
    if (/^(`| {4}|\t)/.test(markup)) return markup;
    if (markup.startsWith('&')) return decodeHTMLStrict(markup).replace(/\s/g, ' ');
    const alt = /^<img\b.*?\balt="([^"\n]*)"/s.exec(markup)?.[1];
    return (alt ?? (/^<(br|\/t[dh]|\/li|\/p)\b/.test(markup) ? ' ' : '')) + breaksOf(markup);
  });
}

/** Markdown's lines without their HTML. Code, fenced, indented or between backticks, stays as it is. */
export function visibleMarkdown(lines: string[]): string[] {
  const isFenced = fencedLines(lines);
  const runs: string[] = [];
  let start = 0;
  for (let end = 1; end <= lines.length; end++) {
    if (isFenced[end] === isFenced[start]) continue;
    const run = lines.slice(start, end).join('\n');
    runs.push(isFenced[start] ? run : withoutHtml(run));
    start = end;
  }
  return runs
    .join('\n')
    .split('\n')
    .map((line) => line.trimEnd());
}
