/** At most the first `length` UTF-16 units, without half of a surrogate pair. */
export function headOf(text: string, length: number): string {
  const last = text.charCodeAt(length - 1);
  return text.slice(0, last >= 0xd800 && last <= 0xdbff ? length - 1 : length);
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${headOf(text, length)}…`;
}

/** Stored text on one line, so that it cannot pose as a heading or a row of the reply. */
export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]+/g, ' ').trim();
}
