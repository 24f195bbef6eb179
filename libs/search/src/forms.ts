import type { Form, Item, JsonObject } from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import type { Hit } from './ranking/query';

const TITLE_CHARS = 200;
const METADATA_CHARS = 400;
const LINE_BREAKS = /[\n\v\f\r\u0085\u2028\u2029]/;

/** The metadata that neither the id nor the text shows already. */
function furtherMetadata({ id, metadata = {} }: Hit, excerpt: string): string {
  const path = metadata.path as string;
  const namesLine = id.startsWith(`${path}:${metadata.line as number}`);
  const namesPlace = id.startsWith(`${path}#`);
  const fields = Object.entries(metadata).flatMap(([key, value]) => {
    const field = `${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
    const shown =
      (namesLine && (key === 'path' || key === 'line')) ||
      (namesPlace && (key === 'path' || id.includes(`${key}=${value as string}`)));
    return value === null || shown || excerpt.includes(field) ? [] : field;
  });
  return clip(fields.join(', '), METADATA_CHARS);
}

/** One line that names the document, then its text quoted, so that it cannot pose as anything else. */
function textOf(hit: Hit, excerpt: string, withMetadata: boolean): string {
  const { id, title, type, source } = hit;
  const details = [type === source ? '' : type, withMetadata ? furtherMetadata(hit, excerpt) : '']
    .filter(Boolean)
    .join('; ');
  const label = `- ${id}${title ? ` "${clip(title, TITLE_CHARS)}"` : ''}${details && ` (${details})`}`;
  const lines = excerpt.split(LINE_BREAKS).filter((line) => line.trim());
  return [oneLine(label), ...lines.map((line) => `> ${line.trimEnd()}`)].join('\n');
}

function jsonOf(hit: Hit, text: string, withMetadata: boolean): JsonObject {
  const { id, title, type, source } = hit;
  const metadata =
    withMetadata && Object.keys(hit.metadata ?? {}).length > 0 ? hit.metadata : undefined;
  const score = Number(hit.score.toPrecision(3));
  return { id, title, text, type, metadata, score, context_source: source };
}

/** Ever shorter excerpts, and at the last no metadata. */
export function itemOf(hit: Hit): Item {
  const formOf = (excerpt: string, withMetadata: boolean): Form => ({
    text: () => textOf(hit, excerpt, withMetadata),
    json: () => jsonOf(hit, excerpt, withMetadata),
  });
  const forms = hit.excerpts.map((excerpt) => formOf(excerpt, true));
  if (hit.metadata) forms.push(formOf(hit.excerpts.at(-1) ?? '', false));
  return { source: hit.source, forms };
}
