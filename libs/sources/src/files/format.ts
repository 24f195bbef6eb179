const FORMAT_BY_EXTENSION = {
  pdf: 'pdf',
  docx: 'docx',
  docm: 'docx',
  dotx: 'docx',
  pptx: 'pptx',
  pptm: 'pptx',
  ppsx: 'pptx',
  xlsx: 'xlsx',
  xlsm: 'xlsx',
  html: 'html',
  htm: 'html',
  xhtml: 'html',
  ipynb: 'notebook',
  csv: 'csv',
  tsv: 'csv',
} as const;

export type Format =
  | (typeof FORMAT_BY_EXTENSION)[keyof typeof FORMAT_BY_EXTENSION]
  /** JSON or YAML, which may be an OpenAPI description. */
  | 'data'
  | 'text'
  /** A document that people would look for, in a format that nothing here reads. */
  | 'unsupported'
  | 'compressed';

const UNSUPPORTED =
  /\.(doc|xls|xlsb|ppt|pps|od[tsp]|rtf|pages|numbers|epub|msg|one|vsdx?|xps|wps)$/i;

export const COMPRESSED = /\.(gz|bz2|xz|zst)$/i;

export function formatOf(path: string): Format {
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
  if (Object.hasOwn(FORMAT_BY_EXTENSION, extension)) {
    return FORMAT_BY_EXTENSION[extension as keyof typeof FORMAT_BY_EXTENSION];
  }
  if (COMPRESSED.test(path)) return 'compressed';
  if (UNSUPPORTED.test(path)) return 'unsupported';
  return /\.(json|ya?ml)$/i.test(path) ? 'data' : 'text';
}

/** Most of such a file may be pictures, so its size says little about its text. */
export const mayHoldPictures = (format: Format): boolean =>
  !['csv', 'data', 'text'].includes(format);
