import { isObject } from '@hintgate/protocol';
import type { Wire } from '../formats/patch';
import { contentParts, textOf } from '../parts';
import { hidden, isUsersOwn, noticeOf, separateNotices } from './notices';
import { fieldsOf, objectsIn, stringOf } from '../formats/lenient';
import { objectsOf, runsOf, type Imported, type Stretch, type Thread } from './thread';

/** Codex's instructions about its own sandbox and tools come as elements, or with this opening. */
const OWN_INSTRUCTIONS = /^\s*(<[a-z_ ]+>|Approved command prefix saved)/;

/** Codex keeps these among the items, and sends them to no model. */
const BOOKKEEPING = new Set<unknown>(['ghost_snapshot', 'other']);

const isWrapped = ({ type, payload }: Wire): boolean =>
  (type === 'session_meta' || type === 'response_item') && isObject(payload);

/** The first versions wrote a header, and then items with nothing around them. */
function wrapped(records: Wire[]): Wire[] | undefined {
  if (records.some(isWrapped)) return records;
  const [header = {}] = records;
  const isHeader =
    'id' in header && 'timestamp' in header && !('type' in header || 'role' in header);
  const items = records.filter(({ type }) => type);
  if (!isHeader || !items.some(({ type }) => type === 'message')) return undefined;
  return items.map((payload) => ({ type: 'response_item', payload }));
}

function tidy(item: Wire): Wire {
  const { content } = fieldsOf(item.output);
  return item.type === 'function_call_output' && content !== undefined
    ? { ...item, output: content }
    : item;
}

function separate(object: Imported): Imported[] {
  if (object.role !== 'system') return separateNotices(object);
  return contentParts(object.content).map((part) => {
    const piece = { ...object, content: [part] };
    return OWN_INSTRUCTIONS.test(textOf([part])) ? hidden(piece) : piece;
  });
}

export function readCodex(lines: Wire[]): Thread[] | undefined {
  const records = wrapped(lines);
  if (!records) return undefined;
  let current: Stretch = { parent: undefined, objects: [] };
  const turns = [current];
  let items: Wire[] = [];
  let model: string | undefined;

  function readItems(): void {
    for (const object of objectsOf('openai-responses', items, model).flatMap(separate)) {
      if (isUsersOwn(object)) turns.push((current = { parent: current, objects: [] }));
      current.objects.push(object);
    }
    items = [];
  }

  function rollBack(count: number): void {
    for (let left = count; left > 0 && current.parent; current = current.parent)
      if (current.objects.some(isUsersOwn)) left -= 1;
    turns.push((current = { parent: current, objects: [] }));
  }

  for (const record of records) {
    const payload = fieldsOf(record.payload);
    if (record.type === 'response_item') {
      if (!BOOKKEEPING.has(payload.type)) items.push(tidy(payload));
    } else if (record.type === 'turn_context' && payload.model !== model) {
      readItems();
      model = stringOf(payload.model);
    } else if (record.type === 'compacted') {
      readItems();
      // The originals are kept. The history that replaces them matters only where the file lacks them.
      const history = turns.length === 1 ? objectsIn(payload.replacement_history) : [];
      const summary = stringOf(payload.message);
      if (history.length > 0) items = history.filter(({ type }) => !BOOKKEEPING.has(type));
      else if (summary) current.objects.push(noticeOf(summary, 'summary'));
    } else if (payload.type === 'thread_rolled_back') {
      readItems();
      rollBack(Number(payload.num_turns));
    }
  }
  readItems();
  const { cwd } = fieldsOf(records.find(({ type }) => type === 'session_meta')?.payload);
  return [{ metadata: { source: 'codex', cwd: stringOf(cwd) }, runs: runsOf(turns, current) }];
}
