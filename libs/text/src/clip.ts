/** At most the first `length` UTF-16 units, without half of a surrogate pair. */
export function headOf(text: string, length: number): string {
  const last = text.charCodeAt(length - 1);
  return text.slice(0, last >= 0xd800 && last <= 0xdbff ? length - 1 : length);
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${headOf(text, length)}…`;
}

/** C0, DEL and C1, the line and paragraph separators, and what changes the direction of text. */
export const CONTROLS = /[\p{Cc}\u2028\u2029\p{Bidi_Control}]/gu;

/** Writes each control character as JSON would escape it, such as `\u0000`. */
export function escapeControls(text: string): string {
  return text.replace(
    CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Stored text on one line, so that it cannot pose as a heading or a row of the reply. */
export function oneLine(text: string): string {
  return escapeControls(text.replace(/[\s\u0085]+/g, ' ').trim());
}
