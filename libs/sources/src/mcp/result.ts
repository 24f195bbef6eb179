import { isDeepStrictEqual } from 'node:util';
import type { Json } from '@hintgate/protocol';
import { jsonOrText } from '../hint/select';

/** A block of a tool's result, or one of a resource's contents. */
export interface Part {
  type?: string;
  text?: string;
  resource?: { text?: string };
  uri?: string;
  name?: string;
  title?: string;
  description?: string;
  mimeType?: string;
}

export interface UpstreamResult {
  parts: Part[];
  structured: Json | undefined;
}

export const textIn = (part: Part): string | undefined => part.text ?? part.resource?.text;

const isLink = ({ type }: Part): boolean => type === 'resource_link';

function roundedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/**
 * The structured result, whose shape is the one that the tool declares. Its long numbers were
 * rounded on arrival, so text that says the same is read in its place. Python's SDK wraps all but
 * an object as `{result}`, and sends each item of a list as a text of its own.
 */
function exactly(structured: Json, texts: string[]): Json {
  const [exact, rounded] = [texts.map(jsonOrText), texts.map(roundedJson)];
  const [only] = texts.length === 1 ? exact : [];
  if (typeof only === 'object') {
    if (isDeepStrictEqual(structured, rounded[0])) return only;
    // The tool returns a string, and has written JSON in it.
    if (isDeepStrictEqual(structured, { result: texts[0] })) return only;
    if (isDeepStrictEqual(structured, { result: rounded[0] })) return { result: only };
  }
  const isList =
    exact.every((item) => typeof item === 'object') &&
    isDeepStrictEqual(structured, { result: rounded });
  return isList ? { result: exact } : structured;
}

/** A result as the value of a hint. What has no place in that is told to `note`. */
export function valueOf({ parts, structured }: UpstreamResult, note: (text: string) => void): Json {
  const kept = parts.filter((part) => isLink(part) || textIn(part) !== undefined);
  if (kept.length < parts.length)
    note(`${parts.length - kept.length} parts that are not text were left out.`);
  const links = kept.filter(isLink);
  if (structured !== undefined) {
    const written = links.length > 0 ? JSON.stringify(structured) : '';
    for (const { name, uri = '' } of links)
      if (!written.includes(uri)) note(`It also links to ${name}: ${uri}`);
    return exactly(
      structured,
      kept.flatMap((part) => textIn(part) ?? []),
    );
  }
  const found = kept.map((part): Json => {
    const { uri, name, title, description, mimeType } = part;
    return isLink(part) ? { uri, name, title, description, mimeType } : jsonOrText(textIn(part)!);
  });
  // Links come in any number, so they are a list even when there is one.
  return found.length === 1 && links.length === 0 ? found[0]! : found;
}
