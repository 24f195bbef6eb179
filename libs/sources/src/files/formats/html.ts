import { oneLine } from '@hintgate/text/clip';
import { isTag, isText, type AnyNode, type Element } from 'domhandler';
import { DomUtils, parseDocument } from 'htmlparser2';
import { numberedSections, type Block, type Parsed } from '../sections';
import { tableText } from '../tables';

const tags = (names: string): Set<string> => new Set(names.split(/\s+/));

/** Not shown, or the controls and menus around a page's content. */
const UNSEEN = tags('title script style noscript template svg canvas iframe object nav select');
const BLOCKS = tags(`address article aside blockquote caption dd details div dl dt fieldset
  figcaption figure footer form header hr li main ol p section summary table td th tr ul`);
const HIDING_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;
const MOST_SPAN = 100;

const isUnseen = ({ name, attribs }: Element): boolean =>
  UNSEEN.has(name) ||
  'hidden' in attribs ||
  attribs.role === 'navigation' ||
  HIDING_STYLE.test(attribs.style ?? '');

const childrenNamed = (parent: Element, ...names: string[]): Element[] =>
  parent.children.filter(isTag).filter((child) => names.includes(child.name) && !isUnseen(child));

const textOf = (nodes: AnyNode[]): string =>
  oneLine(
    blocksOf(nodes)
      .map(({ text }) => text)
      .join(' '),
  );

const spanOf = (given: string | undefined): number => Math.min(Number(given) || 1, MOST_SPAN);

/** A cell that spans rows is repeated in each, and one that spans columns leaves the others empty. */
function gridOf(table: Element): string[][] {
  const rows = childrenNamed(table, 'thead', 'tbody', 'tfoot', 'tr').flatMap((child) =>
    child.name === 'tr' ? child : childrenNamed(child, 'tr'),
  );
  const grid = rows.map((): (string | undefined)[] => []);
  rows.forEach((row, at) => {
    let column = 0;
    for (const { children, attribs } of childrenNamed(row, 'td', 'th')) {
      while (grid[at]?.[column] !== undefined) column++;
      const text = textOf(children);
      const width = spanOf(attribs.colspan);
      for (const cells of grid.slice(at, at + spanOf(attribs.rowspan))) {
        for (let step = 0; step < width; step++) cells[column + step] = step === 0 ? text : '';
      }
    }
  });
  return grid.map((cells) => Array.from(cells, (cell) => cell ?? ''));
}

/** The grid of a table of data. One that only lays out a page has none. */
function dataGridOf(table: Element): string[][] | undefined {
  if (DomUtils.existsOne(({ name }) => /^(table|h[12])$/.test(name), table.children))
    return undefined;
  const grid = gridOf(table);
  return grid.length > 1 && grid.some(({ length }) => length > 1) ? grid : undefined;
}

function blocksOf(nodes: AnyNode[]): Block[] {
  const blocks: Block[] = [];
  let line = '';
  let bullet = '';
  const endLine = (): void => {
    const text = line
      .replace(/ +/g, ' ')
      .replace(/ ?\n ?/g, '\n')
      .trim();
    line = '';
    if (!text) return;
    blocks.push({ kind: 'text', text: bullet + text });
    bullet = '';
  };
  const add = (block: Block): void => {
    endLine();
    blocks.push(block);
  };
  const visit = (node: AnyNode): void => {
    if (isText(node)) line += node.data.replace(/\s+/g, ' ').replaceAll('\u200b', '');
    if (!isTag(node) || isUnseen(node)) return;
    const { name, children, attribs } = node;
    const grid = name === 'table' && dataGridOf(node);
    if (name === 'br') line += '\n';
    else if (name === 'img') line += attribs.alt ? ` ${oneLine(attribs.alt)} ` : '';
    else if (name === 'pre') add({ kind: 'text', text: preformatted(node).trimEnd() });
    else if (/^h[1-6]$/.test(name)) {
      add({
        kind: 'heading',
        level: Number(name[1]),
        text: textOf(children).replace(/ ?¶$| #$/, ''),
      });
    } else if (grid) {
      childrenNamed(node, 'caption').forEach(visit);
      add({ kind: 'text', text: tableText(grid) });
    } else if (BLOCKS.has(name)) {
      endLine();
      if (name === 'li') bullet = '- ';
      children.forEach(visit);
      endLine();
      if (name === 'li') bullet = '';
    } else children.forEach(visit);
  };
  nodes.forEach(visit);
  endLine();
  return blocks;
}

function preformatted(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || isUnseen(node)) return '';
  return node.name === 'br' ? '\n' : node.children.map(preformatted).join('');
}

export const blocksOfHtml = (html: string): Block[] => blocksOf(parseDocument(html).children);

export function parseHtml(html: string): Parsed {
  const { children } = parseDocument(html);
  const title = DomUtils.findOne(({ name }) => name === 'title', children);
  const blocks = blocksOf(children);
  const hasOwnTitle = blocks.some((block) => block.kind === 'heading' && block.level === 1);
  const text = title && !hasOwnTitle ? DomUtils.textContent(title) : '';
  return { sections: numberedSections([{ kind: 'heading', level: 0, text }, ...blocks]) };
}
