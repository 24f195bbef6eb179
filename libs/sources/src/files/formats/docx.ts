import mammoth from 'mammoth';
import { numberedSections, type Parsed } from '../sections';
import { Unreadable } from '../unreadable';
import { blocksOfHtml } from './html';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  ...[1, 2, 3].map((level) => `p[style-name='toc ${level}'] => !`),
];

export async function parseDocx(buffer: Buffer): Promise<Parsed> {
  const { value: html } = await mammoth.convertToHtml(
    { buffer },
    {
      styleMap: STYLES,
      convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
    },
  );
  const sections = numberedSections(blocksOfHtml(html));
  if (sections.length === 0 && html.includes('<img')) throw new Unreadable('it has only pictures');
  return { sections };
}
