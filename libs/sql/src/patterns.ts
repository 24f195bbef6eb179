// The parts from which a dialect's syntax is made. A quote or comment left open runs to the end.

export const WORD = String.raw`[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]*`;
export const NUMBER = String.raw`0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
export const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;

/** Text between two quotes, in which a quote is written twice. */
export const quoted = (quote: string): string =>
  `${quote}[^${quote}]*(?:${quote}{2}[^${quote}]*)*${quote}?`;

/** As `quoted`, and a backslash also escapes whatever follows it. */
export const escaped = (quote: string): string =>
  String.raw`${quote}[^${quote}\\]*(?:(?:\\[^]?|${quote}{2})[^${quote}\\]*)*${quote}?`;

/** `$$text$$` or `$tag$text$tag$`. */
export const DOLLAR_QUOTED = String.raw`\$(?<tag>(?:[A-Za-z_]\w*)?)\$[^]*?(?:\$\k<tag>\$|$)`;

export const anyOf = (...patterns: string[]): string => patterns.join('|');
