// Runs in a reader process. Each format's library is loaded when the first such file is met.
import { messageOf, type FeedDocument, type FeedEntry } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { decodeAnyText } from '@hintgate/text/detect-encoding';
import { formatOf } from './format';
import { readContent, stampOfUnreadable } from './read-file';
import { documentsOfSections, type Parsed } from './sections';
import { holdsPrivateKey } from './skipped';
import { checkedText, textEntry } from './text-entry';
import { ENCRYPTED, PRIVATE_KEY, Unreadable } from './unreadable';

const MOST_CHARS = 5_000_000;
/** Office keeps an encrypted file in the container that its formats had until 2003. */
const OLD_CONTAINER = 'd0cf11e0';

export interface FileToParse {
  path: string;
  /** Its path within the source. */
  id: string;
}

export interface Reading {
  /** Of the content that was read. Undefined if the file is gone. */
  stamp: string | undefined;
  entry: FeedEntry;
}

function officeZip(bytes: Buffer): Buffer {
  if (bytes.toString('hex', 0, 4) !== OLD_CONTAINER) return bytes;
  if (bytes.includes('EncryptedPackage', 0, 'utf16le')) throw new Unreadable(ENCRYPTED);
  throw new Unreadable('it is in the format of Office 2003, despite its name. Save it again');
}

/** Undefined for a file that is to be read as plain text. */
async function parse(id: string, bytes: Buffer): Promise<Parsed | undefined> {
  const text = (): string => decodeAnyText(bytes).text;
  switch (formatOf(id)) {
    case 'pdf':
      return (await import('./formats/pdf')).parsePdf(bytes);
    case 'docx':
      return (await import('./formats/docx')).parseDocx(officeZip(bytes));
    case 'pptx':
      return (await import('./formats/pptx')).parsePptx(officeZip(bytes));
    case 'xlsx':
      return (await import('./formats/xlsx')).parseXlsx(officeZip(bytes));
    case 'html':
      return (await import('./formats/html')).parseHtml(text());
    case 'notebook':
      return (await import('./formats/notebook')).parseNotebook(text());
    case 'csv':
      return (await import('./formats/csv')).parseCsv(checkedText(text()));
    case 'data':
      return (await import('./formats/openapi')).parseOpenApi(checkedText(text()));
    default:
      return undefined;
  }
}

function withinLimit(documents: FeedDocument[], unread: string | undefined): FeedEntry {
  let chars = 0;
  const over = documents.findIndex(({ text }) => (chars += text.length) > MOST_CHARS);
  if (over < 0) return unread ? { documents, unread } : documents;
  return {
    documents: documents.slice(0, over),
    unread: `its text is over ${MOST_CHARS.toLocaleString('en')} characters, and ends before ${documents[over]?.id}`,
  };
}

export async function entryOf(id: string, bytes: Buffer): Promise<FeedEntry> {
  if (bytes.length === 0) return [];
  try {
    const parsed = await parse(id, bytes);
    if (!parsed) return textEntry(id, decodeAnyText(bytes).text);
    const whole = parsed.sections.map(({ title = '', text }) => `${title}\n${text}`).join('\n');
    if (holdsPrivateKey(whole)) throw new Unreadable(PRIVATE_KEY);
    return withinLimit(documentsOfSections(id, parsed.sections), parsed.unread);
  } catch (error) {
    if (error instanceof Unreadable) return { documents: [], unread: error.message };
    // A broken installation is no fault of the file's, and must not be remembered as one.
    if ((error as NodeJS.ErrnoException).code?.toString().endsWith('MODULE_NOT_FOUND')) throw error;
    const cause = clip(oneLine(messageOf(error)), 80);
    return { documents: [], unread: `it is damaged, or not what its name says (${cause})` };
  }
}

export async function parseFile({ path, id }: FileToParse): Promise<Reading> {
  try {
    const content = await readContent(path);
    return { stamp: content?.stamp, entry: content ? await entryOf(id, content.bytes) : [] };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { stamp: stampOfUnreadable(error), entry: { documents: [], unread: error.message } };
  }
}
