import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { parse } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { readAgentFile, readAgentLog } from '@hintgate/chains/agent-files/read';
import type { Thread } from '@hintgate/chains/agent-files/thread';
import { HintgateError, invalidParams, isObject, messageOf } from '@hintgate/protocol';
import { decodeText } from '@hintgate/text/decode';

export interface Conversation {
  chain_id: string | undefined;
  metadata: Record<string, unknown> | undefined;
  /** Its branches in turn. `after` says which of the objects before it a branch follows. */
  runs: { after?: number; messages: Messages }[];
  /** It is from an agent's own file, and was read into context objects. */
  isConverted: boolean;
  where: string;
}

/** As `chain.append` takes them. */
type Messages = unknown[] | Record<string, unknown>;

const LISTS = ['objects', 'messages', 'contents', 'input'];

function isConversation(value: unknown): value is Messages {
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

/** A log that is still being written, or whose writer was killed, may end in half a line. */
function threadsBeforeLastLine(bytes: Buffer, label: string): Thread[] | undefined {
  const end = bytes.subarray(0, -1).lastIndexOf('\n') + 1;
  try {
    return readAgentLog(valuesIn(decodeText(bytes.subarray(0, end), label), label));
  } catch {
    return undefined;
  }
}

type Found = Omit<Conversation, 'chain_id' | 'where'> & { id: unknown; isSidechain?: boolean };

const foundIn = (threads: Thread[]): Found[] =>
  threads
    .filter(({ runs }) => runs.length > 0)
    .map(({ id, isSidechain, metadata, runs }) => ({
      id,
      isSidechain,
      metadata: Object.fromEntries(Object.entries(metadata).filter(([, value]) => value)),
      runs: runs.map(({ after, objects }) => ({ after, messages: objects })),
      isConverted: true,
    }));

function conversationsIn(bytes: Buffer, label: string): Found[] {
  let values: unknown[];
  try {
    values = valuesIn(decodeText(bytes, label), label);
  } catch (error) {
    const threads = threadsBeforeLastLine(bytes, label);
    if (!threads) throw error;
    console.error(`${label}: its last line is cut short, and was left out.`);
    return foundIn(threads);
  }
  let threads: Thread[] | undefined;
  try {
    threads = readAgentFile(values);
  } catch (error) {
    throw located(error, label);
  }
  if (threads) return foundIn(threads);
  const items: unknown[] = values.length === 1 ? values.flat() : values;
  return (items.every(isConversation) ? items : [items]).map((messages) => {
    const {
      chain_id,
      id = chain_id,
      metadata,
    } = isObject(messages) ? messages : ({} as Record<string, unknown>);
    return {
      id,
      metadata: isObject(metadata) ? metadata : undefined,
      runs: [{ messages }],
      isConverted: false,
    };
  });
}

export function located(error: unknown, where: string): unknown {
  if (!(error instanceof HintgateError)) return error;
  const message = `${where}: ${error.message.replace('`format`', '--format')}`;
  return new HintgateError(error.kind, error.reason, message);
}

/** A file holds one conversation, or a list of them. `name` overrides the ids that it gives. */
export async function readConversations(
  file: string,
  name: string | undefined,
): Promise<Conversation[]> {
  const piped = file === '-';
  const label = piped ? 'standard input' : file;
  const bytes = await (piped ? buffer(process.stdin) : readFile(file));
  const found = conversationsIn(bytes, label);
  if (found.length === 0) throw invalidParams('no_messages', `${label} holds no messages.`);
  const several = found.length > 1;
  // Piped conversations are named after their text, so that a second run finds what the first made.
  const unnamed = several ? `import-${hash('sha256', bytes).slice(0, 12)}` : undefined;
  const stem = name ?? (piped ? unnamed : parse(file).name);
  const isNumbered = found.filter(({ isSidechain }) => !isSidechain).length > 1;
  return found.map(({ id, isSidechain, ...conversation }, index) => {
    const given = name === undefined && (typeof id === 'string' || typeof id === 'number');
    const suffix = isSidechain ? `-agent-${index}` : isNumbered ? `-${index + 1}` : '';
    return {
      ...conversation,
      chain_id: given ? String(id) : stem && stem + suffix,
      where: several ? `${label}, conversation ${index + 1}` : label,
    };
  });
}
