/** Where a Markdown table's header lies in a text, with the rule under it, and where the table ends. */
export interface TableHeader {
  start: number;
  end: number;
  tableEnd: number;
}

const isRule = (line: string): boolean =>
  /^[\s|:-]+$/.test(line) && line.includes('|') && line.includes('-');

export function tableHeadersOf(text: string): TableHeader[] {
  const headers: TableHeader[] = [];
  if (!text.includes('|')) return headers;
  let open: TableHeader | undefined;
  let rowStart: number | undefined;
  let start = 0;
  for (const line of text.split('\n')) {
    const end = start + line.length + 1;
    if (!line.includes('|')) open = undefined;
    else if (open) open.tableEnd = end;
    else if (rowStart !== undefined && isRule(line)) {
      headers.push((open = { start: rowStart, end, tableEnd: end }));
    }
    rowStart = line.includes('|') ? start : undefined;
    start = end;
  }
  return headers;
}
