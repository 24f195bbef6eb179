import { isObject } from '@hintgate/protocol';
import type { Wire } from '../formats/patch';
import { asNotice, hidden } from './notices';
import { fieldsOf, objectsIn, stringOf } from '../formats/lenient';
import { runsOf, type Imported, type Stretch, type Thread } from './thread';

/** An export names pictures and recordings, and keeps their bytes in other files. */
function partText(part: unknown): string | undefined {
  if (!isObject(part)) return stringOf(part);
  const asset = stringOf(part.asset_pointer);
  const kind = String(part.content_type).replace(/_asset_pointer$/, '');
  return stringOf(part.text) ?? (asset && `[${kind}: ${asset}]`);
}

/** Each kind of content has its text in some of these fields. */
const TEXT_FIELDS = [
  'title',
  'url',
  'text',
  'result',
  'content',
  'user_profile',
  'user_instructions',
  'model_set_context',
];

function textIn(content: Wire): string {
  const texts = Array.isArray(content.parts)
    ? content.parts.map(partText)
    : TEXT_FIELDS.map((field) => stringOf(content[field]));
  return texts.filter(Boolean).join('\n');
}

function argumentsOf(text: string): string {
  try {
    if (isObject(JSON.parse(text))) return text;
  } catch {
    // The browser and Python take code, not JSON.
  }
  return JSON.stringify({ input: text });
}

interface Node extends Stretch {
  /** Thoughts are messages of their own, and belong to the reply that follows them. */
  thoughts?: string[];
  /** The result that ends here. A tool may answer one call with several messages. */
  result?: Imported;
}

function readNode(id: string, message: Wire, parent: Node | undefined, isOnlyChild: boolean): Node {
  const content = fieldsOf(message.content);
  const author = fieldsOf(message.author);
  const metadata = fieldsOf(message.metadata);
  const kind = content.content_type;
  const text = textIn(content);
  const node = (...objects: Imported[]): Node => ({ parent, objects });
  const passing = {
    ...node(),
    thoughts: parent?.thoughts,
    result: isOnlyChild ? parent?.result : undefined,
  };

  if (kind === 'thoughts') {
    const thoughts = objectsIn(content.thoughts).flatMap(
      (thought) => stringOf(thought.content) ?? [],
    );
    return { ...node(), thoughts: [...(parent?.thoughts ?? []), ...thoughts] };
  }
  if (author.role === 'tool') {
    const { result } = passing;
    if (result) {
      result.content = [result.content as string, text].filter(Boolean).join('\n\n');
      return passing;
    }
    const call = parent?.objects.at(-1)?.tool_calls?.[0];
    if (!call)
      return text ? node(asNotice({ role: 'user', content: text }, 'environment')) : passing;
    const answer: Imported = { role: 'tool', tool_call_id: call.id, content: text };
    return { ...node(answer), result: answer };
  }
  const recipient = stringOf(message.recipient) ?? 'all';
  if (kind === 'reasoning_recap' || (!text && recipient === 'all')) return passing;
  if (kind === 'user_editable_context' || kind === 'model_editable_context')
    return node({ role: 'system', content: text });
  if (author.role !== 'assistant') {
    const object: Imported = { role: author.role === 'user' ? 'user' : 'system', content: text };
    if (!metadata.is_visually_hidden_from_conversation || metadata.is_user_system_message)
      return node(object);
    return node(object.role === 'user' ? asNotice(object, 'reminder') : hidden(object));
  }
  const reply: Imported = {
    role: 'assistant',
    content: text,
    model: stringOf(metadata.model_slug),
    reasoning: parent?.thoughts?.map((thought) => ({ text: thought })),
  };
  if (recipient === 'all') return node(reply);
  return node({
    ...reply,
    content: '',
    tool_calls: [{ id, name: recipient, arguments: argumentsOf(text) }],
  });
}

function readConversation(conversation: Wire): Thread {
  const mapping = new Map(Object.entries(fieldsOf(conversation.mapping)));
  const children = new Map<string | undefined, string[]>();
  for (const [id, given] of mapping) {
    const named = String(fieldsOf(given).parent);
    const parent = mapping.has(named) ? named : undefined;
    children.set(parent, [...(children.get(parent) ?? []), id]);
  }
  // A map's loop also visits what is added on the way, so each node is read after its parent.
  const nodes = new Map<string | undefined, Node>([
    [undefined, { parent: undefined, objects: [] }],
  ]);
  for (const [parentId, parent] of nodes) {
    const ids = children.get(parentId) ?? [];
    for (const id of ids)
      nodes.set(
        id,
        readNode(id, fieldsOf(fieldsOf(mapping.get(id)).message), parent, ids.length === 1),
      );
  }
  const all = [...nodes.values()];
  return {
    id: stringOf(conversation.conversation_id ?? conversation.id),
    metadata: { source: 'chatgpt', title: stringOf(conversation.title) },
    runs: runsOf(all, nodes.get(String(conversation.current_node)) ?? all.at(-1)),
  };
}

export function readChatGpt(conversations: Wire[]): Thread[] | undefined {
  const isExport = conversations.every(({ mapping }) => isObject(mapping));
  return isExport ? conversations.map(readConversation) : undefined;
}
