// Small files of each format, made for the tests and the benchmark.
import ExcelJS from 'exceljs';
import JSZip from 'jszip';

/** Text at a place, measured from the top left of the page. */
export type Drawn = [x: number, y: number, text: string, size?: number];

const streamOf = (content: string) =>
  `<< /Length ${content.length} >>\nstream\n${content}\nendstream`;

const cidFont = (name: string, encoding: string, ordering: string) =>
  `<< /Type /Font /Subtype /Type0 /BaseFont /${name} /Encoding /${encoding} /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /${name} /CIDSystemInfo << /Registry (Adobe) /Ordering (${ordering}) /Supplement 2 >> /FontDescriptor << /Type /FontDescriptor /FontName /${name} /Flags 4 >> >>] >>`;

function drawing([x, y, text, size = 10]: Drawn) {
  const font = /[\u3040-\u30ff]/.test(text) ? 'Ja' : /[\u4e00-\u9fff]/.test(text) ? 'Zh' : 'En';
  const bytes = font === 'En' ? Buffer.from(text, 'latin1') : Buffer.from(text, 'utf16le').swap16();
  return `BT /${font} ${size} Tf ${x} ${792 - y} Td <${bytes.toString('hex')}> Tj ET`;
}

/** No font is embedded, so Chinese and Japanese can be read only through Adobe's maps. */
export function pdfOf(pages: (Drawn[] | 'scan')[], { isEncrypted = false } = {}) {
  const fonts = `/En << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> /Zh ${cidFont('STSong-Light', 'UniGB-UCS2-H', 'GB1')} /Ja ${cidFont('HeiseiMin-W3', 'UniJIS-UCS2-H', 'Japan1')}`;
  const picture = 'q 600 0 0 780 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G ID abcd EI Q';
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(' ')}] /MediaBox [0 0 612 792] /Resources << /Font << ${fonts} >> >> >>`,
    ...pages.flatMap((page, at) => [
      `<< /Type /Page /Parent 2 0 R /Contents ${4 + 2 * at} 0 R >>`,
      streamOf(page === 'scan' ? picture : page.map(drawing).join('\n')),
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, at) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  });
  const key = `<${'ab'.repeat(32)}>`;
  const lock = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >> /ID [${key} ${key}]`;
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${isEncrypted ? lock : ''} >>`;
  return Buffer.from(`${file}${table}${trailer}\nstartxref\n${file.length}\n%%EOF\n`, 'latin1');
}

export function zipOf(files: Record<string, string>) {
  const zip = new JSZip();
  for (const [name, content] of Object.entries(files)) zip.file(name, content);
  return zip.generateAsync({ type: 'nodebuffer', compression: 'DEFLATE' });
}

export const docxOf = (body: string) =>
  zipOf({
    'word/document.xml': `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });

export async function xlsxOf(fill: (workbook: ExcelJS.Workbook) => void) {
  const workbook = new ExcelJS.Workbook();
  fill(workbook);
  return Buffer.from(await workbook.xlsx.writeBuffer());
}

/** One slide for each text. */
export function pptxOf(slides: string[]) {
  const each = (part: (at: number) => string) => slides.map((_text, at) => part(at)).join('');
  const slideOf = (text: string) => `<p:sp><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp>`;
  return zipOf({
    'ppt/presentation.xml': `<p:sldIdLst>${each((at) => `<p:sldId r:id="s${at}"/>`)}</p:sldIdLst>`,
    'ppt/_rels/presentation.xml.rels': each(
      (at) => `<Relationship Id="s${at}" Type="x/slide" Target="slides/${at}.xml"/>`,
    ),
    ...Object.fromEntries(slides.map((text, at) => [`ppt/slides/${at}.xml`, slideOf(text)])),
  });
}
