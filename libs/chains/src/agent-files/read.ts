import { invalidParams } from '@hintgate/protocol';
import { InvalidMessage } from '../formats/input';
import { readChatGpt } from './chatgpt';
import { readClaudeCode } from './claude-code';
import { readCodex } from './codex';
import { readLangChain } from './langchain';
import { objectsIn } from '../formats/lenient';
import { type Thread } from './thread';
import { readUiMessages } from './ui-messages';

/** Reads a file that an agent adds lines to as it works. Undefined if it is no such file. */
export function readAgentLog(lines: unknown[]): Thread[] | undefined {
  const records = objectsIn(lines);
  return readClaudeCode(records) ?? readCodex(records);
}

/** `values` is the one value of a JSON file, or its lines. Undefined if no known agent wrote it. */
export function readAgentFile(values: unknown[]): Thread[] | undefined {
  const items = values.length === 1 ? values.flat() : values;
  const records = objectsIn(items);
  try {
    return (
      readAgentLog(records) ??
      (records.length > 0 ? readChatGpt(records) : undefined) ??
      readLangChain(items) ??
      readUiMessages(items)
    );
  } catch (error) {
    throw error instanceof InvalidMessage ? invalidParams('invalid_message', error.message) : error;
  }
}
