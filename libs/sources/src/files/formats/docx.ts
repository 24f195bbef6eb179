import JSZip from 'jszip';
import mammoth from 'mammoth';
import { numberedSections, type Parsed } from '../sections';
import { Unreadable } from '../unreadable';
import { blocksOfHtml } from './html';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  ...[1, 2, 3].map((level) => `p[style-name='toc ${level}'] => !`),
  "highlight[color='hidden'] => !",
];

const HIDDEN = /<w:vanish(?: w:val="(?:1|true|on)")? ?\/>/;
const TEXT_PARTS = /^word\/(?:document\d*|footnotes|endnotes)\.xml$/;

/** Mammoth does not know hidden text. It can leave out a highlight and a style, so those mark it. */
async function withHiddenMarked(bytes: Buffer): Promise<{ buffer: Buffer; styles: string[] }> {
  const zip = await JSZip.loadAsync(bytes);
  let isChanged = false;
  for (const part of zip.file(TEXT_PARTS)) {
    const pieces = (await part.async('string')).split(HIDDEN);
    if (pieces.length === 1) continue;
    zip.file(part.name, pieces.join('<w:highlight w:val="hidden"/>'));
    isChanged = true;
  }
  const definitions = (await zip.file('word/styles.xml')?.async('string')) ?? '';
  const hiddenIds = definitions
    .split('<w:style ')
    .filter((style) => HIDDEN.test(style))
    .flatMap((style) => /w:styleId="([A-Za-z][\w-]*)"/.exec(style)?.[1] ?? []);
  return {
    buffer: isChanged ? await zip.generateAsync({ type: 'nodebuffer' }) : bytes,
    styles: hiddenIds.flatMap((id) => [`p.${id} => !`, `r.${id} => !`]),
  };
}

export async function parseDocx(bytes: Buffer): Promise<Parsed> {
  const { buffer, styles } = await withHiddenMarked(bytes);
  const { value: html } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: [...styles, ...STYLES],
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
    },
  );
  const sections = numberedSections(blocksOfHtml(html));
  if (sections.length === 0 && html.includes('<img')) throw new Unreadable('it has only pictures');
  return { sections };
}
