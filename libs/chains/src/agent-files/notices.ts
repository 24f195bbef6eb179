import type { Wire } from '../formats/patch';
import { contentParts, plainText } from '../parts';
import type { Imported } from './thread';

export type NoticeKind =
  | 'instructions'
  | 'environment'
  | 'summary'
  | 'interruption'
  | 'command'
  | 'reminder';

/** The elements that agents put into the user's turns. */
const TAGS: Record<string, NoticeKind> = {
  'system-reminder': 'reminder',
  'task-notification': 'reminder',
  'bash-notification': 'reminder',
  'agent-notification': 'reminder',
  'teammate-message': 'reminder',
  'user-prompt-submit-hook': 'reminder',
  'session-start-hook': 'reminder',
  system_reminder: 'reminder',
  subagent_notification: 'reminder',
  hook_prompt: 'reminder',
  goal_context: 'reminder',
  codex_internal_context: 'reminder',
  user_action: 'reminder',
  'bash-input': 'command',
  'bash-stdout': 'command',
  'bash-stderr': 'command',
  'local-command-stdout': 'command',
  'local-command-stderr': 'command',
  user_shell_command: 'command',
  ide_opened_file: 'environment',
  ide_selection: 'environment',
  ide_diagnostics: 'environment',
  environment_context: 'environment',
  uploaded_files: 'environment',
  recommended_plugins: 'environment',
  user_instructions: 'instructions',
  skill: 'instructions',
  turn_aborted: 'interruption',
};

/** Notices that have no element around them are known by how they begin. */
const OPENINGS: [RegExp, NoticeKind][] = [
  [/^\[Request interrupted by user[^\]]*\]\s*$/, 'interruption'],
  [/^# AGENTS\.md instructions\b/, 'instructions'],
  [/^Base directory for this skill: /, 'instructions'],
  [/^This session is being continued from a previous conversation/, 'summary'],
  [/^Another language model started to solve this problem/, 'summary'],
  [/^Here is a summary of the conversation to date:/, 'summary'],
  [/^(\w+ hook feedback|Operation stopped by hook):/, 'reminder'],
  [/^Warning: (apply_patch was requested via|The maximum number of unified exec)/, 'reminder'],
];

/** Codex's editor extension puts the open files before this heading, and the request after it. */
const EDITOR_CONTEXT =
  /^# (Context from my IDE setup|Files mentioned by the user):[^]*?\n## My request for Codex:\s*/;

export const asNotice = (object: Imported, notice: NoticeKind): Imported =>
  object.role === 'user' ? { ...object, metadata: { notice } } : object;

export const noticeOf = (content: string, kind: NoticeKind): Imported =>
  asNotice({ role: 'user', content }, kind);

interface Passage {
  text: string;
  kind?: NoticeKind;
}

const kindOfTag = (tag = ''): NoticeKind | undefined =>
  Object.hasOwn(TAGS, tag) ? TAGS[tag] : undefined;

function leadingNotice(text: string): Passage | undefined {
  const opening = OPENINGS.find(([pattern]) => pattern.test(text));
  if (opening) return { text, kind: opening[1] };
  const editor = EDITOR_CONTEXT.exec(text);
  if (editor) return { text: editor[0], kind: 'environment' };
  const tag = /^\s*<([\w-]+)[ >]/.exec(text)?.[1];
  const kind = kindOfTag(tag);
  const end = kind ? text.indexOf(`</${tag}>`) : -1;
  if (end < 0) return undefined;
  // What follows a task's notification is the agent's advice on it.
  const isWhole = tag === 'task-notification';
  return { text: isWhole ? text : text.slice(0, end + `</${tag}>`.length), kind };
}

/** An element in the middle of a text is taken as something that the user quoted. */
function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  let rest = text;
  for (let found = leadingNotice(rest); found; found = leadingNotice(rest)) {
    passages.push(found);
    rest = rest.slice(found.text.length).trimStart();
  }
  const start = rest.trimEnd().endsWith('</system-reminder>')
    ? rest.indexOf('\n<system-reminder>')
    : -1;
  if (start >= 0) {
    const reminder: Passage = { text: rest.slice(start + 1), kind: 'reminder' };
    return [...passages, { text: rest.slice(0, start).trimEnd() }, reminder];
  }
  return rest || passages.length === 0 ? [...passages, { text: rest }] : passages;
}

/** Splits a user turn into the user's own words and the notices around them, in their order. */
export function separateNotices(object: Imported): Imported[] {
  if (object.role !== 'user') return [object];
  const parts = contentParts(object.content);
  const groups: { kind?: NoticeKind; parts: typeof parts }[] = [];
  for (const part of parts) {
    for (const { text, kind } of part.type === 'text' ? passagesOf(part.text) : [{} as Passage]) {
      const piece = part.type === 'text' ? { ...part, text } : part;
      const last = groups.at(-1);
      if (last && last.kind === kind) last.parts.push(piece);
      else groups.push({ kind, parts: [piece] });
    }
  }
  if (groups.every(({ kind }) => !kind)) return [object];
  return groups.map(({ kind, parts: own }) => {
    const piece = { ...object, content: plainText(own) ?? own };
    return kind ? asNotice(piece, kind) : piece;
  });
}

export const isUsersOwn = ({ role, metadata }: Imported): boolean =>
  role === 'user' && (metadata as Wire | undefined)?.notice === undefined;

/** It meant something only to the agent that wrote it. It is stored, and no model reads it. */
export const hidden = (object: Imported): Imported => ({ ...object, status: 'hidden' });
