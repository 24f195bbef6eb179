/** Text copied from a web page has no-break spaces where YAML needs plain ones. */
export function withPlainSpacing(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0]*(?:-[ \u00a0]+)?(?:[\p{L}\p{N}_.-]+:[ \u00a0]+)?/gmu, (lead) =>
      lead.replaceAll('\u00a0', ' '),
    );
}
