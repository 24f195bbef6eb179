import { posix } from 'node:path';
import ExcelJS, { type Workbook } from 'exceljs';
import JSZip from 'jszip';

/** Parts that hold no cells, and on some of which the library fails. */
const IGNORED_FILES = /^xl\/(drawings|charts|chartsheets|media|tables)\//;
const IGNORED_NODES = [
  'dataValidations',
  'conditionalFormatting',
  'drawing',
  'picture',
  'tableParts',
  'extLst',
];
const SHEET_LINKS = /^xl\/worksheets\/_rels\//;
const LINK = /<Relationship\s[^<>]*>/g;

const withRuns = (notes: string): string =>
  notes.replaceAll('<text><t', '<text><r><t').replaceAll('</t></text>', '</t></r></text>');

/** Moves each sheet's notes to where Excel keeps them, and drops the link to their shapes. */
async function relinkNotes(zip: JSZip): Promise<void> {
  for (const [at, file] of zip.file(SHEET_LINKS).entries()) {
    const links = (await file.async('string')).replace(LINK, (link) => {
      if (link.includes('/vmlDrawing"')) return '';
      if (!link.includes('/comments"')) return link;
      const target = /Target="([^"]*)"/.exec(link)?.[1] ?? '';
      if (/^\.\.\/comments\d+\.xml$/.test(target)) return link;
      const notes = zip.file(posix.resolve('/xl/worksheets', target).slice(1));
      if (!notes) return '';
      const name = `comments0${at}.xml`;
      zip.file(`xl/${name}`, notes.async('string').then(withRuns));
      return link.replace(/Target="[^"]*"/, `Target="../${name}"`);
    });
    zip.file(file.name, links);
  }
}

/** Microsoft's Open XML SDK writes `<x:row>` where Excel writes `<row>`. */
async function dropPrefix(zip: JSZip): Promise<void> {
  if (!(await zip.file('xl/workbook.xml')?.async('string'))?.includes('<x:workbook')) return;
  for (const file of zip.file(/^xl\/.*\.xml$/)) {
    zip.file(file.name, (await file.async('string')).replace(/(<\/?)x:/g, '$1'));
  }
}

/** The library reads only the layout that Excel itself writes, so other programs' files are put into that first. */
export async function openWorkbook(bytes: Buffer): Promise<Workbook> {
  const zip = await JSZip.loadAsync(bytes);
  for (const { name } of zip.file(IGNORED_FILES)) zip.remove(name);
  await relinkNotes(zip);
  await dropPrefix(zip);
  const plain = await zip.generateAsync({ type: 'arraybuffer', compression: 'DEFLATE' });
  const workbook = await new ExcelJS.Workbook().xlsx.load(plain, { ignoreNodes: IGNORED_NODES });
  if (workbook.worksheets.length === 0) throw new Error('no sheet was found');
  return workbook;
}
