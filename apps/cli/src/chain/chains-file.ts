import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { invalidParams, isObject, messageOf } from '@hintgate/protocol';
import { decodeText } from '@hintgate/text/decode';

export interface Conversation {
  chain_id: string | undefined;
  metadata: Record<string, unknown> | undefined;
  /** As `chain.append` takes them. */
  messages: unknown[] | Record<string, unknown>;
  where: string;
}

const LISTS = ['objects', 'messages', 'contents', 'input'];

function isConversation(value: unknown): value is Conversation['messages'] {
  return (
    Array.isArray(value) ||
    (isObject(value) && !('type' in value) && LISTS.some((key) => key in value))
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The one value of a JSON file, or one for each line of JSON Lines. */
function valuesIn(text: string, file: string): unknown[] {
  const lines = text.split(/\r\n?|\n/);
  const isLines = isJson(lines.find((line) => line.trim()) ?? '');
  return (isLines ? lines : [text]).flatMap((part, index) => {
    try {
      return part.trim() ? [JSON.parse(part) as unknown] : [];
    } catch (error) {
      const where = isLines ? `${file}, line ${index + 1},` : file;
      throw invalidParams(
        'invalid_json',
        `${where} is not JSON: ${messageOf(error)}. Nothing was imported.`,
      );
    }
  });
}

/** A file holds one conversation, or a list of them. `name` overrides the ids that it gives. */
export async function readConversations(
  file: string,
  name: string | undefined,
): Promise<Conversation[]> {
  const piped = file === '-';
  const label = piped ? 'standard input' : file;
  const bytes = await (piped ? buffer(process.stdin) : readFile(file));
  const values = valuesIn(decodeText(bytes, label), label);
  const items: unknown[] = values.length === 1 ? values.flat() : values;
  if (items.length === 0) throw invalidParams('no_messages', `${label} holds no messages.`);
  const conversations = items.every(isConversation) ? items : [items];
  const several = conversations.length > 1;
  // Piped conversations are named after their text, so that a second run finds what the first made.
  const unnamed = several ? `import-${hash('sha256', bytes).slice(0, 12)}` : undefined;
  const stem = name ?? (piped ? unnamed : parse(file).name);
  return conversations.map((messages, index) => {
    const {
      chain_id,
      id = chain_id,
      metadata,
    } = isObject(messages) ? messages : ({} as Record<string, unknown>);
    const given = name === undefined && (typeof id === 'string' || typeof id === 'number');
    return {
      chain_id: given ? String(id) : stem && (several ? `${stem}-${index + 1}` : stem),
      metadata: isObject(metadata) ? metadata : undefined,
      messages,
      where: several ? `${label}, conversation ${index + 1}` : label,
    };
  });
}
