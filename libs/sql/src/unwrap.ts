// Models hand over a statement in the form in which they would show it to a person.

const STATEMENT_START =
  /^(?:\(|--|\/\*|(?:select|with|values|table|from|explain|describe|desc|show|pragma|insert|update|delete)\b)/i;

const FENCE = '```';
const LANGUAGE = /^[ \t]*(?:\w{0,10}sql\w{0,5}|postgres|mariadb|duckdb|text)\b/i;

/** Each takes one wrapper off the text, or gives undefined. */
const UNWRAPPERS: ((text: string) => string | undefined)[] = [
  (text) => {
    const [, block, , secondBlock] = text.split(FENCE, 4);
    return secondBlock === undefined ? block?.replace(LANGUAGE, '') : undefined;
  },
  (text) => text.split(/^[* ]{0,4}SQL ?Query[* ]{0,4}:\**|^SQL ?Result:/im, 2)[1],
  (text) => /^[\p{L}* ]{1,40}[:：]\**(.*)$/su.exec(text)?.[1],
  (text) => /^sql\r?\n(.*)$/is.exec(text)?.[1],
  (text) => /^<(sql|query)>(.*)<\/\1>$/is.exec(text)?.[2],
  (text) => /^`(.*)`$/s.exec(text)?.[1] ?? /^"([^"]*)"$/.exec(text)?.[1],
];

const MOST_WRAPPERS = 4;

function statementIn(given: string, wrappersLeft: number): string | undefined {
  const text = given.trim();
  if (STATEMENT_START.test(text)) return text;
  if (wrappersLeft === 0) return undefined;
  for (const unwrap of UNWRAPPERS) {
    const inner = unwrap(text);
    if (inner !== undefined) return statementIn(inner, wrappersLeft - 1);
  }
  return undefined;
}

/**
 * The statement inside a Markdown fence, a tag or quotes, or after a label such as `SQLQuery:`.
 * Text that starts as a statement is never changed, since its own strings may hold any of these.
 */
export function unwrapStatement(text: string): string {
  // To MySQL a line that starts with # is a comment, and to Markdown a heading.
  const afterComments = text.trimStart().replace(/^(?:#.*\s+){1,20}/, '');
  if (STATEMENT_START.test(afterComments)) return text;
  return statementIn(afterComments, MOST_WRAPPERS) ?? text;
}
