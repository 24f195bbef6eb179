// dist/pdf: what pdf.js reads from files to make out a document's text.
import { cpSync } from 'node:fs';

for (const part of ['cmaps', 'standard_fonts', 'LICENSE'])
  cpSync(`node_modules/pdfjs-dist/${part}`, `dist/pdf/${part}`, { recursive: true });
