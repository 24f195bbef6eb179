import { LRUCache } from 'lru-cache';

export type Sensitive = 'password' | 'token' | 'number' | 'email' | 'phone';

/** A `figure` is an id, an amount or a time: a long run of digits there is no phone or card. */
export type NameKind = Sensitive | 'figure' | 'other';

const list = (words: string): string => words.trim().split(/\s+/).join('|').replaceAll('_', ' ?');

/** `words` must stand alone. `parts` may be inside a longer word, as in `userpassword`. */
function terms(words: string, parts: string): RegExp {
  return new RegExp(`(?:^| )(?:${list(words)})s?(?= |$)|${list(parts)}`, 'g');
}

const TERMS: [Sensitive, RegExp][] = [
  [
    'password',
    terms(
      `pwd pw pass$ pass_hash user_pass pin$ pin_(?:code|hash|number) otp totp cvv cvc salt$ secret
       credential (?:security|secret)_answer (?:recovery|backup|security|verification|reset|auth)_code
       mnemonic seed_phrase mima`,
      'pass_word passwd pass_phrase pass_code 密[码碼] 口令 [验驗][证證][码碼] 安全[码碼] 密保答案 盐值',
    ),
  ],
  [
    'token',
    terms(
      `token jwt bearer cookie authorization session_(?:id|key) connection_string dsn
       (?:access|secret|private|signing|encryption|license|licence|auth|app|ssh|master)_key`,
      `api_key (?:access|refresh|auth|api|session|reset)token (?:client|app|api)secret
       令牌 [密秘私][钥鑰]`,
    ),
  ],
  [
    'number',
    terms(
      `ssn sin nino tin itin iban pan cpf aadhaar sfzh? id_card id_(?:no|number) tax_(?:id|no|number)
       (?:card|cc|acct|account|routing|identity|licen[cs]e|insurance)_(?:no|num|number) card$
       national_(?:id|insurance)(?:_number)? (?:citizen|government|taxpayer)_id bank_account`,
      `(?:credit|debit|bank|identity)_card social_security passport driv(?:er_s?|ing)_licen[cs]e
       身份[证證] 身分證 [证證]件[号號] [护護]照 [银銀]行卡 信用卡 卡[号號] [银銀]行[账帐帳][号號户戶] 社保[号號] [驾駕]照 驾驶证 [税稅][号號]`,
    ),
  ],
  [
    'email',
    terms(
      'e_mail mail$ mail_addr(?:ess)?',
      '(?<!voic)email [邮郵]箱 [电電]子?[邮郵]件? [邮郵]件地址',
    ),
  ],
  [
    'phone',
    terms(
      'tel mobile cell fax msisdn whatsapp contact_(?:no|number)',
      'phone mobile(?:no|num) [电電][话話] 手[机機] [传傳]真 座[机機] [联聯][系繫絡]方式',
    ),
  ],
];

const FIGURES =
  list(`id uuid count cnt total sum amount price cost balance revenue size bytes length
  len limit at on date time timestamp ts ms ttl version rate score usage used population sku isbn ean
  upc barcode attempts days`);
const FACTS = list(`type kind status state verified confirmed enabled required valid sent changed
  updated created expires expiry expiration expired policy format template subject body provider
  brand model name label scope algorithm flag consent frequency country domain method symbol`);
const CHINESE_FIGURES =
  '[数數]量?|金[额額]|价格|[时時][间間]|日期|[编編][号號]|[单單][号號]|[长長]度';
const CHINESE_FACTS = '[类類]型|[状狀][态態]|品牌|型[号號]|[标標][题題]|有效期';

const FIGURE = new RegExp(`(?:(?:^| )(?:${FIGURES})s?|${CHINESE_FIGURES})$`);
/** What follows a term in `token_count` or `email_verified`: the column is about the thing. */
const ABOUT = new RegExp(`(?: (?:${FIGURES}|${FACTS})s?|${CHINESE_FIGURES}|${CHINESE_FACTS})$`);
const QUESTION = /^(?:(?:is|has|num|n|max|min|total|count|avg) |是否)/;
/** The "id" of these is the number itself. */
const DOCUMENT_ID = /(?:passport|licen[cs]e|[证證照]) ?(?:id|[编編][号號])$/;
const NUMBERED = /(?:order|invoice|tracking|serial|transaction) (?:no|num|number)$/;

function classify(name: string): NameKind {
  const words = name
    .replace(/([a-z])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .toLowerCase()
    .replace(/([a-z])(?=\p{sc=Han})|(\p{sc=Han})(?=[a-z])/gu, '$1$2 ')
    .replace(/\P{L}+/gu, ' ')
    .trim();
  if (!QUESTION.test(words)) {
    for (const [kind, pattern] of TERMS) {
      for (const { index, 0: term } of words.matchAll(pattern)) {
        const rest = words.slice(index + term.length);
        if (!ABOUT.test(rest) || DOCUMENT_ID.test(words)) return kind;
      }
    }
  }
  // It may be a key or the card's number, which its form will tell.
  if (words.endsWith('card id')) return 'other';
  return FIGURE.test(words) || NUMBERED.test(words) ? 'figure' : 'other';
}

const kinds = new LRUCache<string, NameKind>({ max: 5000, memoMethod: classify });

/** What the name of a column, or of a key in JSON, says of its values. */
export function kindOfName(name: string): NameKind {
  return kinds.memo(name.slice(-128));
}

const SENSITIVE = new Set<string>(TERMS.map(([kind]) => kind));

export function isSensitive(kind: string): kind is Sensitive {
  return SENSITIVE.has(kind);
}

/** A secret, unlike an address or a number, has no form by which to find it in other text. */
export const isSecret = (kind: NameKind): boolean => kind === 'password' || kind === 'token';
