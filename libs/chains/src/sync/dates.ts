const MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?`;
const DAY = String.raw`\d\d?(?:st|nd|rd|th)?`;

const DATES_AND_TIMES = new RegExp(
  [
    String.raw`\b\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d)T?`,
    String.raw`\b\d\d?[-/.]\d\d?[-/.]\d{4}\b`,
    String.raw`\b(?:${DAY} ${MONTH}|${MONTH} {1,2}${DAY})\b(?:,? \d{4})?`,
    String.raw`\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b`,
    String.raw`\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b`,
    String.raw`\d\d?:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[AaPp][Mm]\b)?`,
    String.raw`\d{4}年\d\d?月\d\d?日|(?:星期|周)[一二三四五六日天]`,
  ].join('|'),
  'g',
);

/** Searching a longer text could hold up other requests. */
const SEARCHED_CHARS = 200_000;

/** The text without its dates and times of day, as programs commonly print them. */
export const withoutDates = (text: string): string =>
  text.length > SEARCHED_CHARS ? text : text.replace(DATES_AND_TIMES, '');
