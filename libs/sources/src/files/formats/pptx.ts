import { posix } from 'node:path';
import { oneLine } from '@hintgate/text/clip';
import { isTag, type AnyNode, type Element } from 'domhandler';
import { DomUtils, parseDocument } from 'htmlparser2';
import JSZip from 'jszip';
import type { Parsed, Section } from '../sections';
import { tableText } from '../tables';
import { Unreadable } from '../unreadable';

/** Placeholders that repeat on every slide. */
const FURNITURE = ['sldNum', 'dt', 'ftr', 'hdr', 'sldImg'];
const TITLES = ['title', 'ctrTitle'];

/** One XML file of the package, with the files that it refers to. */
interface Part {
  nodes: AnyNode[];
  links: { id: string; type: string; path: string }[];
}

/** The outermost elements with one of these names, whatever their prefix. */
function find(nodes: AnyNode[], ...names: string[]): Element[] {
  return nodes.filter(isTag).flatMap((node) => {
    const name = node.name.slice(node.name.indexOf(':') + 1);
    if (name === 'Fallback') return [];
    return names.includes(name) ? node : find(node.children, ...names);
  });
}

async function partAt(zip: JSZip, path: string): Promise<Part> {
  const nodesAt = async (name: string): Promise<AnyNode[]> =>
    parseDocument((await zip.file(name)?.async('string')) ?? '', { xmlMode: true }).children;
  const { dir, base } = posix.parse(path);
  const links = find(await nodesAt(`${dir}/_rels/${base}.rels`), 'Relationship').map(
    ({ attribs: { Id = '', Type = '', Target = '' } }) => ({
      id: Id,
      type: posix.basename(Type),
      path: posix.resolve('/', dir, Target).slice(1),
    }),
  );
  return { nodes: await nodesAt(path), links };
}

function paragraphsOf(nodes: AnyNode[]): string {
  const lines = find(nodes, 'p').map(({ children }) =>
    find(children, 't', 'br')
      .map((run) => (run.name.endsWith('br') ? '\n' : DomUtils.textContent(run)))
      .join(''),
  );
  return lines.filter((line) => line.trim()).join('\n');
}

const roleOf = (shape: Element): string => find(shape.children, 'ph')[0]?.attribs.type ?? '';

function shapeText(shape: Element): string {
  if (!shape.name.endsWith('tbl')) return paragraphsOf(shape.children);
  return tableText(
    find(shape.children, 'tr').map((row) =>
      find(row.children, 'tc').map((cell) => paragraphsOf(cell.children)),
    ),
  );
}

const shapesOf = ({ nodes }: Part): Element[] =>
  find(nodes, 'sp', 'tbl').filter((shape) => !FURNITURE.includes(roleOf(shape)));

/** A chart's titles, and its numbers as a table with a column for each series. */
function chartText({ nodes }: Part): string {
  const valuesOf = (series: Element | undefined, ...names: string[]): string[] => {
    const values: string[] = [];
    const holder = find(series?.children ?? [], ...names).slice(0, 1);
    for (const point of find(holder, 'pt'))
      values[Number(point.attribs.idx)] ??= DomUtils.textContent(point).trim();
    return values;
  };
  const all = find(nodes, 'ser');
  const columns = all.map((series) => valuesOf(series, 'val', 'yVal'));
  const rows = valuesOf(all[0], 'cat', 'xVal').map((label, at) => [
    label,
    ...columns.map((values) => values[at] ?? ''),
  ]);
  const header = ['', ...all.map((series, at) => valuesOf(series, 'tx')[0] ?? `Series ${at + 1}`)];
  return `${paragraphsOf(nodes)}\n\n${tableText([header, ...rows])}`.trim();
}

async function slideAt(zip: JSZip, path: string, number: number): Promise<Section | undefined> {
  const slide = await partAt(zip, path);
  const isHidden = /^(?:0|false)$/.test(find(slide.nodes, 'sld')[0]?.attribs.show ?? '');
  if (isHidden) return undefined;
  const shapes = shapesOf(slide);
  const heading = shapes.find((shape) => TITLES.includes(roleOf(shape)));
  const texts = shapes.filter((shape) => shape !== heading).map(shapeText);
  let notes = '';
  for (const link of slide.links) {
    if (link.type === 'chart') texts.push(chartText(await partAt(zip, link.path)));
    if (link.type === 'diagramData') texts.push(paragraphsOf((await partAt(zip, link.path)).nodes));
    if (link.type === 'notesSlide')
      notes = shapesOf(await partAt(zip, link.path))
        .map(shapeText)
        .join('\n')
        .trim();
  }
  return {
    place: { slide: number },
    title: (heading && oneLine(shapeText(heading))) || undefined,
    text: [...texts, notes && `Notes: ${notes}`].filter(Boolean).join('\n\n'),
  };
}

export async function parsePptx(bytes: Buffer): Promise<Parsed> {
  const zip = await JSZip.loadAsync(bytes);
  const { nodes, links } = await partAt(zip, 'ppt/presentation.xml');
  if (nodes.length === 0) throw new Error('no presentation was found');
  const sections: Section[] = [];
  for (const [at, { attribs }] of find(nodes, 'sldId').entries()) {
    const link = links.find(({ id }) => id === attribs['r:id']);
    const section = link && (await slideAt(zip, link.path, at + 1));
    if (section) sections.push(section);
  }
  if (sections.length > 0 && !sections.some(({ title, text }) => title || text)) {
    throw new Unreadable('its slides have no text');
  }
  return { sections };
}
