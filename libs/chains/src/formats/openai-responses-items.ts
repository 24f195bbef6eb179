import type { ContentPart } from '@hintgate/protocol';
import { textPart, type Part } from '../parts';
import type { Handover, Link } from './format';
import { locationOf, mediaTypeOfName } from './media';
import { patched, withoutFields, type Wire } from './patch';
import { fieldsOf, objectsIn, stringOf } from './lenient';
import { told, uploaded } from './stand-ins';

/** The calls that the program runs, each with the type of its result. */
export const RESULT_TYPES = new Map<unknown, string>([
  ['function_call', 'function_call_output'],
  ['custom_tool_call', 'custom_tool_call_output'],
  ['computer_call', 'computer_call_output'],
  ['local_shell_call', 'local_shell_call_output'],
  ['shell_call', 'shell_call_output'],
  ['apply_patch_call', 'apply_patch_call_output'],
  ['tool_search_call', 'tool_search_output'],
]);

export function convertItem(item: Wire): ContentPart[] {
  const { type } = item;
  switch (type) {
    case 'input_text':
      return [textPart(stringOf(item.text) ?? '')];
    case 'input_image':
    case 'computer_screenshot': {
      const url = stringOf(item.image_url);
      return url ? [{ type: 'image', ...locationOf(url) }] : uploaded('image');
    }
    case 'input_file': {
      const filename = stringOf(item.filename);
      return [
        {
          type: 'file',
          data: stringOf(item.file_data),
          filename,
          media_type: mediaTypeOfName(filename),
        },
      ];
    }
    case 'image_generation_call': {
      const data = stringOf(item.result);
      return [...told('generated an image'), ...(data ? [{ type: 'image', data } as const] : [])];
    }
    case 'agent_message':
      return [
        ...told('message between agents', { from: item.author, to: item.recipient }),
        ...objectsIn(item.content).flatMap(convertItem),
      ];
    case 'web_search_call':
    case 'file_search_call':
    case 'code_interpreter_call':
    case 'mcp_call':
    case 'mcp_approval_request':
    case 'mcp_approval_response':
    case 'tool_search_call':
    case 'tool_search_output':
    case 'multi_agent_call':
    case 'multi_agent_call_output':
    case 'program':
    case 'program_output':
      return told(type.replaceAll('_', ' '), item);
    default:
      return item.role === 'assistant' && item.part ? convertItem(fieldsOf(item.part)) : [];
  }
}

export function linkOfItem({ type, id, call_id, approval_request_id, caller }: Wire): Link {
  const kind = String(type);
  if (kind === 'mcp_approval_request') return { starts: stringOf(id) };
  // A search that the provider ran may have no id.
  const call = stringOf(call_id) ?? (kind.startsWith('tool_search') ? 'tool_search' : undefined);
  const continues = stringOf(approval_request_id ?? fieldsOf(caller).caller_id);
  return kind.endsWith('_output') ? { continues, ends: call } : { continues, starts: call };
}

/** An item that has its `id` is refused without the reasoning that came before it. */
export function itemForOtherModel(part: Part, { lostReasoning }: Handover): Part | undefined {
  if (part.type === 'native') {
    const isHosted = stringOf(part.value.type)?.endsWith('_call') && !part.value.call_id;
    return lostReasoning && isHosted ? undefined : part;
  }
  const { type, phase } = patched({}, part.native);
  if (part.type !== 'call') return { ...part, native: phase ? [[['phase'], phase]] : undefined };
  const needsId = type === 'computer_call' || type === 'local_shell_call';
  if (needsId) return lostReasoning ? { ...part, native: undefined } : part;
  return { ...part, native: withoutFields(part.native, /^id$/) };
}
