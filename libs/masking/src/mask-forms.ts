import type { Json } from '@hintgate/protocol';
import type { Sensitive } from './mask-names';

const stars = (text: string): string => text.replace(/[\p{L}\p{N}]/gu, '*');
const digitsOf = (text: string): string => text.replace(/\P{Nd}/gu, '');

function starEmail(text: string): string {
  const parts = /^([^@])([^@]+@[^@]+)(\.[a-z]{2,6})$/i.exec(text.length <= 320 ? text : '');
  return parts ? `${parts[1]}${stars(parts[2] ?? '')}${parts[3]}` : stars(text);
}

/** Undefined where the value cannot be what its name suggests, as a `phone` of "iPhone 15". */
export function maskAs(kind: Sensitive, text: string): string | undefined {
  switch (kind) {
    case 'password':
      return '*'.repeat(text.length);
    case 'token':
      return /^[\d.]{0,5}$/.test(text) ? undefined : stars(text);
    case 'email':
      return /^\d{0,2}$/.test(text) ? undefined : starEmail(text);
    case 'number':
      return digitsOf(text).length < 4 ? undefined : stars(text);
    case 'phone':
      return digitsOf(text).length < 5 ? undefined : stars(text);
  }
}

/** For text that a phone or an identity number was mixed into, in whatever form it is stored. */
export function maskDigitRuns(value: Json): Json {
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const masked = String(value).replace(/\p{Nd}(?:[ ().-]{0,2}\p{Nd}){3,}/gu, stars);
  return masked === String(value) ? value : masked;
}

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let place = 0; place < digits.length; place++) {
    const value = Number(digits[digits.length - 1 - place]) * (1 + (place % 2));
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 === 0;
}

const ISSUED = /^(?:3[47]\d{13}|3[068]\d{12}|(?:4\d|5[1-5]|2[2-7]|35|6[045])\d{14}|62\d{14,17})$/;

function isCard(text: string): boolean {
  const digits = digitsOf(text);
  return ISSUED.test(digits) && passesLuhn(digits);
}

function isIban(text: string): boolean {
  const plain = text.replaceAll(' ', '');
  const digits = (plain.slice(4) + plain.slice(0, 4)).replace(/[A-Z]/g, (letter) =>
    String(parseInt(letter, 36)),
  );
  return BigInt(digits) % 97n === 1n;
}

/** A number that is no part of a longer one, of a decimal or of a code such as a UUID. */
function number(...forms: string[]): RegExp {
  return new RegExp(
    String.raw`(?<![A-Za-z\d]|\d[.-])(?:${forms.join('|')})(?![A-Za-z\d]|[.-]\d)`,
    'g',
  );
}

const CHINESE_ID = String.raw`[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01])\d{3}[\dXx]`;
/** Digits that, as an id or an amount, only look like a phone or a card by chance. */
export const PLAIN_FIGURE = new RegExp(String.raw`^(?!${CHINESE_ID}$)\d+$`);

const ADDRESS = String.raw`[\w.%+\-\u00c0-\u024f\u0400-\u04ff]`;
const HOST = String.raw`[A-Za-z\d\-\u00c0-\u024f\u0400-\u04ff\u4e00-\u9fff]{1,63}`;
const KEYS = [
  String.raw`eyJ[\w-]{8,}\.[\w-]{4,}\.[\w-]*`,
  String.raw`(?:[spr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-)[\w-]{10,}`,
  String.raw`sk-[\w-]{16,}|AIza[\w-]{30,}|(?:hf|npm)_[A-Za-z\d]{30,}|A[KS]IA[A-Z\d]{16}`,
];

/** Each starts only at the edge of a run, or has a bounded length, so that the time is linear. */
type Form = [form: RegExp, mask: (text: string) => string];

const SECRET_FORMS: Form[] = [
  [/(?<=PRIVATE KEY-----)(?:[^-]|-(?!----)){16,8000}/g, stars],
  [new RegExp(String.raw`(?<![\w-])(?:${KEYS.join('|')})`, 'g'), stars],
  [/(?:\$(?:2[abxy]|argon2i?d?|scrypt|[156y])|pbkdf2[\w-]{0,12})\$[\w$./+=,-]{20,}/g, stars],
  [/(?<=\b(?:Bearer|Basic) )(?![a-z]+\b)[\w.~+/=-]{16,}/g, stars],
  [/(?<=:\/\/[^\s:/@]{0,64}:)[^\s/]{1,128}(?=@)/g, (text) => '*'.repeat(text.length)],
];

const FORMS: Form[] = [
  ...SECRET_FORMS,
  [
    new RegExp(
      String.raw`(?:(?<!${ADDRESS})${ADDRESS}+|[\u4e00-\u9fff]{1,4})@(?:${HOST}\.){1,8}[A-Za-z]{2,24}`,
      'g',
    ),
    (text) => (/@\dx\.\w+$/.test(text) ? text : starEmail(text)),
  ],
  [
    number(
      String.raw`\d{14,19}`,
      String.raw`\d{4}[ -]\d{6}[ -]\d{4,5}`,
      String.raw`62\d\d(?:[ -]\d{4}){3}[ -]\d{3}`,
      String.raw`[2-6]\d{3}(?:[ -]\d{4}){3}`,
    ),
    (text) => (isCard(text) ? stars(text) : text),
  ],
  [
    number(String.raw`[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?`),
    (text) => (isIban(text) ? stars(text) : text),
  ],
  [
    number(String.raw`\+[1-9]\d{0,2}(?:[ .-]?(?:\(\d{1,4}\)|\d)){6,13}`),
    (text) => (digitsOf(text).length < 8 || /^\+\d{1,3}\.\d{1,8}$/.test(text) ? text : stars(text)),
  ],
  [
    number(
      CHINESE_ID,
      // Identity numbers of the United States and the United Kingdom.
      String.raw`\d{3}-\d\d-\d{4}`,
      String.raw`[A-Z]{2} \d\d \d\d \d\d [A-D]`,
      // Chinese mobile phones, North American numbers, and national numbers with a leading zero.
      String.raw`(?:86[ -]?)?1[3-9]\d(?:\d{8}|[ -]\d{4}[ -]\d{4})`,
      String.raw`(?:1[ .-])?(?:\(\d{3}\) ?\d{3}[ .-]|\d{3}-\d{3}-|\d{3}\.\d{3}\.|[2-9]\d\d \d{3} )\d{4}`,
      String.raw`(?:0[1-9]\d{1,2}[ -]|\(0[1-9]\d{1,2}\) ?)\d{3,4} ?\d{4}|07\d{3} ?\d{6}`,
    ),
    stars,
  ],
];

const withMasked = (text: string, forms: Form[]): string =>
  forms.reduce((masked, [form, mask]) => masked.replace(form, mask), text);

export const maskSecretForms = (text: string): string => withMasked(text, SECRET_FORMS);

export function maskForms(text: string): string {
  if (text.length < 6 || !/[\d@$_:-]|eyJ|AIza|IA|B[ea]/.test(text)) return text;
  return withMasked(text, FORMS);
}
