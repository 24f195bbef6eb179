import type { Body, ContentPart, ContextObject, Role } from '@hintgate/protocol';
import { plainText, type MediaPart, type Part } from '../parts';
import { patchBetween, patched, type Wire } from './patch';

type Native = NonNullable<Body['native']>;

/** One object on its way from or to a provider's format. */
export interface Message
  extends
    Pick<Body, 'name' | 'tool_call_id' | 'is_error'>,
    Pick<Native, 'shape' | 'patch' | 'inline' | 'unfinished'> {
  role: Role;
  parts: Part[];
  /** It shares a provider's message with the one before it, where their roles allow that. */
  joins?: boolean;
  /** It shares the message of the results before it, even where a format would rather part them. */
  isBesideResults?: boolean;
}

/** The fields of a context object that a caller may set beside a message. */
export type Settings = Partial<
  Pick<ContextObject, 'id' | 'status' | 'metadata' | 'audience' | 'priority' | 'model' | 'origin'>
>;

/** How a part bears on a call that the provider runs, by that call's id. */
export interface Link {
  starts?: string;
  continues?: string;
  ends?: string;
}

/** How a reply's reader differs from its producer. */
export interface Handover {
  lostReasoning: boolean;
  isSameVendor: boolean;
}

export interface Format {
  /** The field of a request that holds the messages, and the one that holds the system prompt. */
  fields: { messages: string; system?: string };
  /** One of the provider's messages may hold several objects. */
  read(message: unknown): Message[];
  readSystem(system: unknown): Message[];
  /** Writes the provider's messages one by one. What it is given is valid already: see window/adapt.ts. */
  write(messages: Message[]): Iterable<Wire>;
  /** A format that keeps the system prompt apart gets the system messages here, and not in `write`. */
  writeSystem?(system: Group): unknown;
  carries(part: MediaPart, role: Role): boolean;
  /** What says the same as a `native` part, in parts that any format has. Empty if nothing can. */
  convert(value: Wire): ContentPart[];
  link?(value: Wire): Link;
  /** A reply's part without what binds it to its producer. Undefined if it must be converted. */
  forOtherModel(part: Part, handover: Handover): Part | undefined;
  /** A call may get further results, in later messages. */
  takesLaterResults?: true;
  callIds: { valid: RegExp; uniqueIn: 'step' | 'request'; optional?: true };
  objectArguments: boolean;
}

/** How one format writes a part, before the part's own patch. */
export type PartWriter = (part: Part) => Wire;

export function writePart(write: PartWriter, part: Part): Wire {
  return part.type === 'native' ? part.value : patched(write(part), part.native);
}

/** A part that was read from `given`, with whatever it takes to write just that again. */
export function remembering(write: PartWriter, part: Part | undefined, given: Wire): Part {
  if (!part) return { type: 'native', value: given as never };
  const native = patchBetween(write(part), given);
  return native ? ({ ...part, native } as Part) : part;
}

/** A string where that says it all, unless it came as a list. */
export function writeContent(
  write: PartWriter,
  { parts, shape }: Pick<Message, 'parts' | 'shape'>,
): string | Wire[] {
  return (
    (shape === 'list' ? undefined : plainText(parts)) ?? parts.map((part) => writePart(write, part))
  );
}

export function readContent(
  content: string | Wire[] | null | undefined,
  readPart: (given: Wire) => Part,
): Pick<Message, 'parts' | 'shape'> {
  if (Array.isArray(content)) return { parts: content.map(readPart), shape: 'list' };
  return { parts: content ? [{ type: 'text', text: content }] : [] };
}

/** Messages that follow one another and are written together. */
export type Group = [Message, ...Message[]];

export function* groupsOf(
  messages: Message[],
  together: (before: Message, message: Message) => boolean,
): Generator<Group> {
  let group: Group | undefined;
  for (const message of messages) {
    if (group && together(group.at(-1)!, message)) group.push(message);
    else {
      if (group) yield group;
      group = [message];
    }
  }
  if (group) yield group;
}

export function joined(messages: Message[]): Message[] {
  return messages.map((message, index) => (index > 0 ? { ...message, joins: true } : message));
}
