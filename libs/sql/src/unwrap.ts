// Models hand over a statement in the form in which they would show it to a person.

const STATEMENT_START =
  /^(?:\(|--|\/\*|(?:select|with|values|table|from|explain|describe|desc|show|pragma|insert|update|delete)\b)/i;

const FENCE = '```';
const LANGUAGE = /^[ \t]*(?:\w{0,10}sql\w{0,5}|postgres|mariadb|duckdb|text)\b/i;

const QUERY_LABEL = /^[* ]{0,4}SQL ?Query[* ]{0,4}:\**/im;

/** Each takes one wrapper off the text, or gives undefined. Those around the whole text come first. */
const UNWRAPPERS: ((text: string) => string | undefined)[] = [
  (text) => /^sql\r?\n(.*)$/is.exec(text)?.[1],
  (text) => /^<(sql|query)>(.*)<\/\1>$/is.exec(text)?.[2],
  // Between quotes, a backslash may be an escape or the statement's own.
  (text) => /^`(?!`)(.*)`$/s.exec(text)?.[1] ?? /^"([^"\\]*)"$/.exec(text)?.[1],
  (text) => {
    const [before = '', block, , secondBlock] = text.split(FENCE, 4);
    if (block === undefined || secondBlock !== undefined) return undefined;
    // Once a statement has begun, a fence is inside one of its strings or comments.
    return statementIn(before) === undefined ? block.replace(LANGUAGE, '') : undefined;
  },
  (text) => {
    const [, first, second] = text.split(QUERY_LABEL, 3);
    return second === undefined ? first?.split(/^SQL ?Result:/im, 1)[0] : undefined;
  },
  (text) => /^[\p{L}* ]{1,40}[:：]\**(.*)$/su.exec(text)?.[1],
];

const MOST_WRAPPERS = 4;

function statementIn(given: string, wrappersLeft = MOST_WRAPPERS): string | undefined {
  const text = given.trim();
  // To MySQL a line that starts with # is a comment, and to Markdown a heading.
  const afterComments = text.replace(/^(?:#.*\s+){1,20}/, '');
  if (STATEMENT_START.test(afterComments)) return text;
  if (wrappersLeft === 0) return undefined;
  for (const unwrap of UNWRAPPERS) {
    const inner = unwrap(afterComments);
    if (inner !== undefined) return statementIn(inner, wrappersLeft - 1);
  }
  return undefined;
}

/**
 * The statement inside a Markdown fence, a tag or quotes, or after a label such as `SQLQuery:`.
 * Text that starts as a statement is never changed, since its own strings may hold any of these.
 */
export function unwrapStatement(text: string): string {
  const statement = statementIn(text);
  return statement === undefined || statement === text.trim() ? text : statement;
}
