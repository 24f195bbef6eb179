import { stripVTControlCharacters } from 'node:util';
import { clip } from '@hintgate/text/clip';
import * as z from 'zod';
import { headingsOf } from '../headings';
import { Outline, type Block, type Parsed } from '../sections';
import { visibleMarkdown } from '../visible-text';
import { blocksOfHtml } from './html';

/** A training log or a printed data set can be of any length. */
const OUTPUT_CHARS = 20_000;
/** A cell that only leads up to code, such as "Plot the prices", is one hit with that code. */
const LEAD_CHARS = 500;

const lines = z
  .union([z.string(), z.array(z.string())])
  .default('')
  .transform((given) => stripVTControlCharacters([given].flat().join('')).replace(/\r\n?/g, '\n'));

const output = z.object({
  text: lines,
  ename: z.string().optional(),
  evalue: z.string().optional(),
  data: z.object({ 'text/plain': lines, 'text/markdown': lines, 'text/html': lines }).optional(),
});

const notebook = z.object({
  cells: z.array(
    z.object({ cell_type: z.string(), source: lines, outputs: z.array(output).default([]) }),
  ),
});

function outputText({ text, ename, evalue, data }: z.output<typeof output>): string {
  if (ename) return `${ename}: ${evalue}`;
  if (!data) return text;
  const shown = blocksOfHtml(data['text/html'])
    .map((block) => block.text)
    .join('\n\n');
  // Beside a picture, the plain text is only the name of the object that drew it.
  return shown || data['text/markdown'] || data['text/plain'].replace(/^<[^\n]*>$/, '');
}

function markdownBlocks(source: string): Block[] {
  const visible = visibleMarkdown(source.split('\n'));
  const textOf = (start: number, end?: number): Block => ({
    kind: 'text',
    text: visible.slice(start, end).join('\n').trim(),
  });
  const headings = headingsOf('cell.md', visible);
  return [
    textOf(0, headings[0]?.start),
    ...headings.flatMap(({ level, text, end }, at): Block[] => [
      { kind: 'heading', level, text },
      textOf(end, headings[at + 1]?.start),
    ]),
  ];
}

export function parseNotebook(json: string): Parsed {
  let cells: z.output<typeof notebook>['cells'];
  try {
    ({ cells } = notebook.parse(JSON.parse(json)));
  } catch {
    // The library's message would quote the file.
    throw new Error('it is not the JSON of a Jupyter notebook, format 4');
  }
  const outline = new Outline();
  let lead: Block[] = [];
  cells.forEach(({ cell_type: type, source, outputs }, at) => {
    const place = { cell: lead.length > 0 ? at : at + 1 };
    const results = clip(outputs.map(outputText).join('\n').trim(), OUTPUT_CHARS);
    const blocks: Block[] =
      type === 'markdown'
        ? markdownBlocks(source)
        : [
            ...lead,
            { kind: 'text', text: source },
            { kind: 'text', text: results && `Output:\n${results}` },
          ];
    const isLead =
      type === 'markdown' && source.length <= LEAD_CHARS && cells[at + 1]?.cell_type === 'code';
    lead = isLead ? blocks : [];
    if (!isLead) outline.add(place, blocks);
  });
  return { sections: outline.finish() };
}
