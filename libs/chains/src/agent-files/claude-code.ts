import { isObject } from '@hintgate/protocol';
import type { Wire } from '../formats/patch';
import { asNotice, hidden, noticeOf, separateNotices } from './notices';
import { fieldsOf, objectsIn, stringOf } from '../formats/lenient';
import { objectsOf, runsOf, type Imported, type Stretch, type Thread } from './thread';

/**
 * A record that the user sent, and all that descends from it until the next. Parallel calls and
 * hooks fork the records' tree all the time, so only forks between turns are taken for branches.
 */
interface Turn extends Stretch {
  records: Wire[];
}

const LOCAL_OUTPUT = /^\s*<local-command-std(out|err)>/;
const LOCAL_CAVEAT = /^\s*(<local-command-caveat>|Caveat: The messages below were generated)/;
const COMMAND = /^\s*<command-(name|message)>/;

const isMessage = ({ type, message }: Wire): boolean =>
  (type === 'user' || type === 'assistant') && isObject(message) && 'content' in message;

function blocksOf({ message }: Wire): Wire[] {
  const { content } = fieldsOf(message);
  return typeof content === 'string' ? [{ type: 'text', text: content }] : objectsIn(content);
}

const textIn = (record: Wire | undefined): string =>
  stringOf(record?.content) ?? stringOf(record && blocksOf(record)[0]?.text) ?? '';

const startsTurn = (record: Wire): boolean =>
  record.type === 'user' &&
  !record.isMeta &&
  !LOCAL_OUTPUT.test(textIn(record)) &&
  blocksOf(record).every(({ type }) => type !== 'tool_result');

/** A command that prompts the model is the user's request. One that Claude Code answers is not. */
function readCommand(text: string, turn: Turn): Imported {
  const inside = (tag: string): string =>
    new RegExp(`<command-${tag}>([^]*?)</command-${tag}>`).exec(text)?.[1] ?? '';
  const content = `${inside('name') || inside('message')} ${inside('args')}`.trim();
  const prompts =
    !turn.records.some((record) => LOCAL_OUTPUT.test(textIn(record))) &&
    turn.records.some(({ type, message }) => type === 'assistant' && !isSynthetic(message));
  return prompts ? { role: 'user', content } : hidden(noticeOf(content, 'command'));
}

/** Claude Code writes API errors and fillers as replies that no model made. */
const isSynthetic = (message: unknown): boolean => fieldsOf(message).model === '<synthetic>';

function readUser(record: Wire, turn: Turn): Imported[] {
  const text = textIn(record);
  if (COMMAND.test(text) && !record.isMeta) return [readCommand(text, turn)];
  if (LOCAL_OUTPUT.test(text) || LOCAL_CAVEAT.test(text))
    return [hidden(noticeOf(text, 'command'))];
  const objects = objectsOf('anthropic', [
    { role: 'user', content: fieldsOf(record.message).content },
  ]);
  if (record.isCompactSummary) return objects.map((object) => asNotice(object, 'summary'));
  const { kind: sender = 'human' } = fieldsOf(record.origin);
  const separated = objects.flatMap(separateNotices);
  if (!record.isMeta && sender === 'human') return separated;
  const followsCommand = record.type === 'user' && COMMAND.test(textIn(turn.records[0]));
  const kind = followsCommand ? 'instructions' : 'reminder';
  return separated.map((object) => (object.metadata ? object : asNotice(object, kind)));
}

/** What arrives while the model works, from the user or from a task, is recorded as an attachment. */
function readAttachment(record: Wire, turn: Turn): Imported[] {
  const { type, prompt, commandMode = 'prompt', isMeta, origin } = fieldsOf(record.attachment);
  if (type !== 'queued_command' || !prompt) return [];
  const message = { content: prompt };
  return readUser({ message, origin, isMeta: isMeta || commandMode !== 'prompt' }, turn);
}

/** Each block of a reply is a record, and results may be written between them. */
function readTurn(turn: Turn): Imported[] {
  const replyOf = (record: Wire): unknown => fieldsOf(record.message).id ?? record;
  const replies = new Map<unknown, Map<string, Wire>>();
  for (const record of turn.records.filter(({ type }) => type === 'assistant')) {
    const blocks = replies.get(replyOf(record)) ?? new Map<string, Wire>();
    for (const block of blocksOf(record))
      blocks.set(stringOf(block.id) ?? JSON.stringify(block), block);
    replies.set(replyOf(record), blocks);
  }
  return turn.records.flatMap((record) => {
    if (record.type === 'attachment') return readAttachment(record, turn);
    if (!isMessage(record)) return [];
    if (record.type === 'user') return readUser(record, turn);
    const blocks = replies.get(replyOf(record));
    if (!blocks) return [];
    replies.delete(replyOf(record));
    const reply = [{ role: 'assistant', content: [...blocks.values()] }];
    return isSynthetic(record.message)
      ? objectsOf('anthropic', reply).map(hidden)
      : objectsOf('anthropic', reply, stringOf(fieldsOf(record.message).model));
  });
}

function readTree(records: Wire[]): Thread['runs'] {
  const start: Turn = { parent: undefined, records: [], objects: [] };
  const turns = [start];
  const turnOf = new Map<unknown, Turn>();
  const roots = new Map<unknown, Turn>();
  let current = start;
  for (const record of records) {
    const { uuid, parentUuid, logicalParentUuid, sessionId } = record;
    // A resumed session may write its history again.
    if (uuid !== undefined && turnOf.has(uuid)) continue;
    let turn = turnOf.get(parentUuid ?? logicalParentUuid ?? null) ?? current;
    if (!roots.has(sessionId)) roots.set(sessionId, turn);
    // A session's second first message means that the user rewound to its start.
    if (parentUuid === null && startsTurn(record) && !record.isCompactSummary)
      turn = roots.get(sessionId)!;
    if (startsTurn(record)) turns.push((turn = { parent: turn, records: [], objects: [] }));
    turn.records.push(record);
    turnOf.set(uuid, turn);
    if (isMessage(record)) current = turn;
  }
  for (const turn of turns) turn.objects = readTurn(turn);
  return runsOf(turns, current);
}

/** Each subagent's records. Older versions name no agent, and only link the records. */
function sidechainsIn(records: Wire[]): Wire[][] {
  const byRecord = new Map<unknown, unknown>();
  const sidechains = new Map<unknown, Wire[]>();
  for (const record of records.filter(({ isSidechain }) => isSidechain)) {
    const agent = record.agentId ?? byRecord.get(record.parentUuid) ?? record.uuid;
    byRecord.set(record.uuid, agent);
    if (!sidechains.has(agent)) sidechains.set(agent, []);
    sidechains.get(agent)!.push(record);
  }
  return [...sidechains.values()];
}

export function readClaudeCode(records: Wire[]): Thread[] | undefined {
  if (!records.some(isMessage)) return undefined;
  const main = records.filter(({ isSidechain }) => !isSidechain);
  const trees = [main, ...sidechainsIn(records)].filter((tree) => tree.some(isMessage));
  return trees.map((tree, index) => ({
    isSidechain: index > 0,
    metadata: { source: 'claude-code', cwd: tree.map(({ cwd }) => stringOf(cwd)).find(Boolean) },
    runs: readTree(tree),
  }));
}
