import type { Json } from '@hintgate/protocol';
import { maskAs, maskForms, maskSecretForms, PLAIN_FIGURE } from './mask-forms';
import { isSecret, isSensitive, kindOfName, type NameKind } from './mask-names';

const NAME = String.raw`[\w\-\u4e00-\u9fff]`;
/** The start of `password=x`, `"phone": "x"`, `my password is x` and `密码是x`. */
const LABEL = new RegExp(
  String.raw`(?<!${NAME})(${NAME}+)(?:\\?["'])?(?: {0,3}(?:=>|[:=：]) {0,3}|( is ))|(密[码碼]|口令)[是为為] ?`,
  'g',
);
const LABELLED =
  /\\?"[^"]{0,4000}|'[^']{0,4000}|[+(]?\d[\d ()-]{3,24}\d(?![^\s,;&}\]])|(?:Bearer |Basic )?[^\s,;&"'}\]，。；\u4e00-\u9fff]{1,4000}/y;

function maskLabelled(text: string, isWanted?: (kind: NameKind, value: string) => boolean): string {
  let masked = '';
  let done = 0;
  for (const { index, 0: label, 1: name, 2: prose, 3: chinese } of text.matchAll(LABEL)) {
    const kind = kindOfName(name ?? chinese ?? '');
    if (index < done || !isSensitive(kind)) continue;
    const start = (LABELLED.lastIndex = index + label.length);
    const found = LABELLED.exec(text)?.[0] ?? '';
    const quote = /^\\?["']/.exec(found)?.[0] ?? '';
    const value = found.slice(quote.length).replace(/\\$/, '');
    // "The password is wrong" and "email: see below" give nothing away.
    const wordy = !quote && (prose || kind !== 'password') && /^[A-Za-z]{0,15}[.?!]?$/.test(value);
    if (wordy || /^(?:null|true|false|\?|[:$]\w{1,20})$/i.test(found)) continue;
    if (isWanted && !isWanted(kind, value)) continue;
    masked += text.slice(done, start) + quote + (maskAs(kind, value) ?? value);
    done = start + quote.length + value.length;
  }
  return masked + text.slice(done);
}

/** Masks what has the form of a secret or of personal data, or is labelled as one, in free text. */
export function maskText(text: string): string {
  return maskForms(/[:=：是为為]| is /.test(text) ? maskLabelled(text) : text);
}

/** Code and manuals say `password: string` and `token = lexer.next()`, which give nothing away. */
const looksSecret = (kind: NameKind, value: string): boolean =>
  isSecret(kind) &&
  value.length >= (kind === 'password' ? 6 : 16) &&
  /\d/.test(value) &&
  !/[\s([{<]/.test(value);

/** Masks keys and passwords in a document. Its names, addresses and numbers are what people search for. */
export const maskSecrets = (text: string): string =>
  maskSecretForms(maskLabelled(text, looksSecret));

/** A key's own name counts first, and then that of what holds it: `{"phones": {"home": …}}`. */
function within(outer: NameKind, key: string): NameKind {
  const kind = kindOfName(key);
  return kind === 'other' && isSensitive(outer) ? outer : kind;
}

const JSON_TOKEN = /("[^"\\]*(?:\\[^]?[^"\\]*)*)("?)(\s*:)?|[{}[\]]|[^\s"{}[\],][^"{}[\],]*/g;
const JSON_START = /^\s*(?:\[\s*)*(?:\{\s*)?"|^\s*\[[\d\s,[]/;

/** Works on the text itself, so that long numbers stay exact and JSON that was cut is masked too. */
function maskJsonText(outermost: NameKind, text: string): string {
  const holders: NameKind[] = [];
  let kind = outermost;
  let hasProse = false;
  const result = text.replace(
    JSON_TOKEN,
    (token, opened?: string, close?: string, colon?: string) => {
      if (opened !== undefined) {
        const written = opened.slice(1);
        const content = written.replace(/\\u([\da-f]{4})|\\[ntr]/gi, (_escape, code?: string) =>
          code ? String.fromCharCode(parseInt(code, 16)) : ' ',
        );
        if (colon) kind = within(holders.at(-1) ?? outermost, content);
        const masked = colon ? maskForms(content) : maskScalar(kind, content);
        if (masked === content) return token;
        const escaped = JSON.stringify(masked.replace(/\\(["\\/])/g, '$1')).slice(0, -1);
        return `${escaped}${close}${colon ?? ''}`;
      }
      if (token === '{' || token === '[') holders.push(kind);
      else if (token === '}' || token === ']') kind = holders.pop() ?? outermost;
      else if (!/^(?:true|false|null)\s*$/.test(token)) {
        const bare = token.trimEnd();
        hasProse ||= Number.isNaN(Number(bare));
        const masked = maskScalar(kind, bare);
        if (masked !== bare) return /^-?\d+$/.test(bare) ? `"${masked}"` : masked;
      }
      return token;
    },
  );
  // It only started like JSON, as a line of a log does.
  return hasProse ? maskText(result) : result;
}

function maskScalar(kind: NameKind, text: string): string {
  if (kind === 'figure' && PLAIN_FIGURE.test(text)) return text;
  return (isSensitive(kind) ? maskAs(kind, text) : undefined) ?? maskText(text);
}

export function maskOfKind(kind: NameKind, value: Json): Json {
  if (value === null || typeof value === 'boolean') return value;
  if (Array.isArray(value)) return value.map((item) => maskOfKind(kind, item));
  if (typeof value === 'object') {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [
        maskForms(key),
        maskOfKind(within(kind, key), item ?? null),
      ]),
    );
  }
  // The shortest number that has a telling form is a phone's.
  if (
    typeof value === 'number' &&
    !isSensitive(kind) &&
    Number.isInteger(value) &&
    Math.abs(value) < 1e9
  )
    return value;
  const text = String(value);
  const isJson = !isSecret(kind) && JSON_START.test(text.slice(0, 200));
  const masked = isJson ? maskJsonText(kind, text) : maskScalar(kind, text);
  return masked === text ? value : masked;
}
