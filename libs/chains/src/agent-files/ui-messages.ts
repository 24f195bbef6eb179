import type { Wire } from '../formats/patch';
import { fieldsOf, objectsIn, stringOf } from '../formats/lenient';
import { objectsOf, unbranched, type Thread } from './thread';

/** Gemini's messages have `parts` too, but theirs have no `type`. */
const isUiMessage = ({ role, parts }: Wire): boolean =>
  typeof role === 'string' && objectsIn(parts).some(({ type }) => typeof type === 'string');

/** A call of version 4 is put in the form that later versions have. */
function toolOf(part: Wire): Wire | undefined {
  const type = String(part.type);
  if (type === 'tool-invocation' && part.toolInvocation) {
    const { args: input, result: output, state, ...call } = fieldsOf(part.toolInvocation);
    return { ...call, input, output, state: state === 'result' ? 'output-available' : state };
  }
  if (type === 'dynamic-tool') return part;
  return type.startsWith('tool-') ? { ...part, toolName: type.slice('tool-'.length) } : undefined;
}

/** Sources and data are for the page, and no model is sent them. */
function contentOf(part: Wire): Wire[] {
  const { type, providerMetadata: providerOptions } = part;
  if (type === 'text' || type === 'reasoning')
    return [{ type, text: part.text ?? part.reasoning, providerOptions }];
  if (type === 'custom') return [{ type, kind: part.kind, providerOptions }];
  if (type !== 'file' && type !== 'reasoning-file') return [];
  const reference = part.providerReference;
  const data = reference ? { type: 'reference', reference } : (part.url ?? part.data);
  return [
    {
      type,
      data,
      mediaType: part.mediaType ?? part.mimeType,
      filename: part.filename,
      providerOptions,
    },
  ];
}

function outputOf({
  state,
  output = null,
  errorText,
  approval,
  providerExecuted,
}: Wire): Wire | undefined {
  if (state === 'output-error')
    return { type: providerExecuted ? 'error-json' : 'error-text', value: errorText };
  if (state === 'output-denied')
    return { type: 'execution-denied', reason: fieldsOf(approval).reason };
  if (state !== 'output-available') return undefined;
  return { type: typeof output === 'string' ? 'text' : 'json', value: output };
}

/** One step is a reply, and the tool message that answers it. */
function readStep(parts: Wire[]): Wire[] {
  const said: Wire[] = [];
  const answers: Wire[] = [];
  for (const part of parts) {
    const tool = toolOf(part);
    if (!tool) said.push(...contentOf(part));
    if (!tool || tool.state === 'input-streaming' || tool.state === 'partial-call') continue;
    const { toolCallId, toolName, providerExecuted, callProviderMetadata: providerOptions } = tool;
    const input = tool.input ?? tool.rawInput ?? {};
    said.push({
      type: 'tool-call',
      toolCallId,
      toolName,
      input,
      providerExecuted,
      providerOptions,
    });
    const { id: approvalId, approved, reason } = fieldsOf(tool.approval);
    if (approvalId) said.push({ type: 'tool-approval-request', approvalId, toolCallId });
    if (approved !== undefined)
      answers.push({
        type: 'tool-approval-response',
        approvalId,
        approved,
        reason,
        providerExecuted,
      });
    const output = outputOf(tool);
    if (!output) continue;
    const result = {
      type: 'tool-result',
      toolCallId,
      toolName,
      output,
      providerOptions: tool.resultProviderMetadata ?? providerOptions,
    };
    (providerExecuted && tool.state !== 'output-denied' ? said : answers).push(result);
  }
  return [
    { role: 'assistant', content: said },
    { role: 'tool', content: answers },
  ].filter(({ content }) => content.length > 0);
}

function modelMessagesOf({ role, content, parts: given, experimental_attachments }: Wire): Wire[] {
  const parts = given ? objectsIn(given) : [{ type: 'text', text: content }];
  if (role === 'system')
    return [{ role, content: parts.flatMap(({ text }) => stringOf(text) ?? []).join('') }];
  if (role !== 'assistant') {
    const files = objectsIn(experimental_attachments).map(({ url, name, contentType }) => ({
      type: 'file',
      url,
      filename: name,
      mediaType: contentType,
    }));
    return [{ role, content: [...parts, ...files].flatMap(contentOf) }];
  }
  const steps: Wire[][] = [[]];
  for (const part of parts) {
    if (part.type === 'step-start') steps.push([]);
    else steps.at(-1)!.push(part);
  }
  return steps.flatMap(readStep);
}

export function readUiMessages(items: unknown[]): Thread[] | undefined {
  const chats = objectsIn(items).some(isUiMessage) ? [items] : items;
  const messagesIn = (chat: unknown): Wire[] => objectsIn(fieldsOf(chat).messages ?? chat);
  if (!chats.some((chat) => messagesIn(chat).some(isUiMessage))) return undefined;
  return chats.map((chat) => {
    // The fields that a part lacks are left out, not kept as undefined.
    const messages = JSON.parse(
      JSON.stringify(messagesIn(chat).flatMap(modelMessagesOf)),
    ) as Wire[];
    return {
      id: stringOf(fieldsOf(chat).id),
      metadata: { source: 'ai-sdk', title: stringOf(fieldsOf(chat).title) },
      runs: unbranched(objectsOf('ai-sdk', messages)),
    };
  });
}
