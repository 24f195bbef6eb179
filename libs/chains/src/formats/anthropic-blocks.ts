import { isObject, type ContentPart, type JsonObject } from '@hintgate/protocol';
import * as z from 'zod';
import { isContent, textPart, type Part } from '../parts';
import { remembering, type Link } from './format';
import { checked, foreignPart, withText } from './input';
import { mediaTypeOf } from './media';
import type { Wire } from './patch';
import { fieldsOf, objectsIn, stringOf } from './lenient';
import { told, uploaded } from './stand-ins';

const FOREIGN_TYPE = /^(image_url|(in|out)put_text|tool-.*)$/;

const withThinking = z.object({ thinking: z.string() });

const toolUse = z.looseObject({ id: z.string(), name: z.string().min(1), input: z.unknown() });

const mediaBlock = z.looseObject({
  source: z.looseObject({
    type: z.string(),
    url: z.string().optional(),
    data: z.string().optional(),
    media_type: z.string().optional(),
  }),
});

export function writeBlock(part: Part): Wire {
  switch (part.type) {
    case 'image':
    case 'file':
      return {
        type: part.type === 'image' ? 'image' : 'document',
        source: part.url
          ? { type: 'url', url: part.url }
          : { type: 'base64', media_type: mediaTypeOf(part), data: part.data },
      };
    case 'call':
      return { type: 'tool_use', id: part.id, name: part.name, input: part.arguments };
    case 'reasoning':
      return { type: 'thinking', thinking: part.text };
    default:
      return { type: 'text', text: 'text' in part ? part.text : '' };
  }
}

function partOf(given: Wire): Part | undefined {
  switch (given.type) {
    case 'text':
      return { type: 'text', text: checked(withText, given).text };
    case 'image':
    case 'document': {
      const { type, url, data, media_type } = checked(mediaBlock, given).source;
      if (type === 'text' && data) return { type: 'text', text: data };
      if (type !== 'url' && type !== 'base64') return undefined;
      if (given.type === 'image') return { type: 'image', url, data, media_type };
      return { type: 'file', url, data, media_type: 'application/pdf' };
    }
    case 'tool_use': {
      const { id, name, input } = checked(toolUse, given);
      return {
        type: 'call',
        id,
        name,
        arguments: (isObject(input) ? input : { input }) as JsonObject,
      };
    }
    case 'thinking':
      return {
        type: 'reasoning',
        text: checked(withThinking, given).thinking,
      };
    case 'redacted_thinking':
      return { type: 'reasoning', text: '' };
    default:
      return FOREIGN_TYPE.test(String(given.type)) ? foreignPart(given) : undefined;
  }
}

export const readBlock = (given: Wire): Part => remembering(writeBlock, partOf(given), given);

/** Blocks inside a block are not checked when they are stored, so a faulty one is passed over. */
function inner(content: unknown): ContentPart[] {
  if (typeof content === 'string') return [textPart(content)];
  return objectsIn([content].flat()).flatMap((block) => {
    const text = stringOf(block.text);
    if (text) return textPart(text);
    const media =
      mediaBlock.safeParse(block).success && /^(image|document)$/.test(String(block.type));
    const part = media ? partOf(block) : undefined;
    return part && isContent(part) ? part : convertBlock(block);
  });
}

export function convertBlock(block: Wire): ContentPart[] {
  const { type, content } = block;
  const source = fieldsOf(block.source);
  switch (type) {
    case 'image':
      return uploaded('image');
    case 'document':
      if (source.type !== 'content') return uploaded('file');
      return [
        ...told('document', { title: block.title, context: block.context }),
        ...inner(source.content),
      ];
    case 'search_result':
      return [
        ...told('search result', { title: block.title, source: block.source }),
        ...inner(content),
      ];
    case 'compaction':
      return stringOf(content)
        ? [...told('summary of the earlier conversation'), ...inner(content)]
        : [];
    case 'server_tool_use':
    case 'mcp_tool_use':
      return told(`called ${String(block.name)}`, {
        input: block.input,
        server: block.server_name,
      });
    case 'mcp_tool_result':
      return [...told(block.is_error ? 'the call failed' : 'result'), ...inner(content)];
    case 'web_fetch_tool_result': {
      const { url, content: page } = fieldsOf(content);
      return page ? [...told('fetched', { url }), ...inner(page)] : told('result', { content });
    }
    case 'web_search_tool_result':
    case 'advisor_tool_result':
    case 'code_execution_tool_result':
    case 'bash_code_execution_tool_result':
    case 'text_editor_code_execution_tool_result':
    case 'tool_search_tool_result':
      return told('result', { content });
    case 'tool_reference':
    case 'browser_state':
      return told(type.replace('_', ' '), block);
    default:
      return [];
  }
}

export function linkOfBlock({ type, id, tool_use_id, caller }: Wire): Link {
  return {
    starts: String(type).endsWith('_tool_use') ? stringOf(id) : undefined,
    continues: stringOf(fieldsOf(caller).tool_id),
    ends: stringOf(tool_use_id),
  };
}
