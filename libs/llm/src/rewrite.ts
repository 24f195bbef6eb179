import { randomUUID } from 'node:crypto';
import { isObject, type JsonObject } from '@hintgate/protocol';
import { mayHoldLongNumber } from '@hintgate/text/exact-json';
import { readJson } from '@hintgate/text/json-reader';
import { objectsIn } from './replies/reader';
import { FIELDS, type Fields } from './request';
import type { ModelApi } from './routes';

const ANTHROPIC_BREAKPOINTS = 4;

const isBreakpoint = ({ cache_control }: Fields): boolean => isObject(cache_control);
const withInner = (block: Fields): Fields[] => [...objectsIn(block.content), block];

/** The request's own breakpoints, on its tools and on itself, leave fewer for the window. */
function limitBreakpoints(body: Fields): void {
  const own = [body, ...objectsIn(body.tools)].filter(isBreakpoint).length;
  const blocks = objectsIn(body.messages).flatMap(({ content }) => objectsIn(content));
  const latestFirst = blocks.flatMap(withInner).filter(isBreakpoint).reverse();
  const [latest = [], ...earlier] = latestFirst;
  const wanted = [latest, objectsIn(body.system).filter(isBreakpoint), earlier].flat();
  for (const block of wanted.slice(Math.max(0, ANTHROPIC_BREAKPOINTS - own)))
    delete block.cache_control;
}

function withWindow(api: ModelApi, body: Fields, window: JsonObject): Fields {
  const rewritten = { ...body, ...(api === 'anthropic' && { system: undefined }), ...window };
  if (api === 'anthropic') limitBreakpoints(rewritten);
  if (api !== 'openai-responses') return rewritten;
  // OpenAI lets a message leave its type out, but llama.cpp's server does not.
  const input = objectsIn(window.input).map((item): Fields =>
    item.role ? { type: 'message', ...item } : item,
  );
  // A window has the instructions as an item, unless they were edited or hidden in the chain.
  const at = input.findIndex(
    ({ role, content }) => role === 'system' && content === body.instructions,
  );
  return at < 0
    ? { ...rewritten, input, instructions: undefined }
    : { ...rewritten, input: input.toSpliced(at, 1) };
}

/** The body with the window in place of its conversation. `body` is `text`, parsed. */
export async function rewrite(
  api: ModelApi,
  text: string,
  body: Fields,
  window: JsonObject,
): Promise<string> {
  const others = JSON.stringify({ ...body, [FIELDS[api].messages]: undefined });
  if (!mayHoldLongNumber(others)) return JSON.stringify(withWindow(api, body, window));
  // A number that no double holds, such as a 64-bit seed, passes through as a marked string.
  const mark = randomUUID();
  const exact = (await readJson(text.trimStart(), (digits) => mark + digits)) as Fields;
  const marked = new RegExp(`"${mark}([^"]+)"`, 'g');
  return JSON.stringify(withWindow(api, exact, window)).replace(marked, '$1');
}
