import { isObject, type Body, type ToolCall } from '@hintgate/protocol';
import { clip, headOf, oneLine } from '@hintgate/text/clip';
import { readableText } from '../formats/convert';
import { contentParts, textOf } from '../parts';
import type { Unit } from '../units';
import { parseArguments } from './arguments';

/**
 * A file, address or id in a tool call. It is `written` if the call brought lines of text for it,
 * `given` if it is a whole argument, and `mentioned` if it is a word of a command or other text.
 */
export interface Touched {
  name: string;
  kind: 'written' | 'given' | 'mentioned';
}

/** What one tool call did, as far as the shapes of its arguments and result tell. */
export interface Action {
  tool: string;
  touched: Touched[];
  /** `id` is the result's, and `asked` the start of the arguments. */
  failure?: { id: string; asked: string; message: string };
}

const MOST = { values: 500, depth: 5, names: 40, nameChars: 300, textChars: 200_000 };
const FAILURE_CHARS = { searched: 400, asked: 100, message: 160 };
/** A short result in JSON often gives the id of what the call made. */
const LONGEST_RESULT_WITH_IDS = 4000;

const ID_KEY = /(^|[_-])(ids?|key|number)$|[a-z](Ids?|IDs?|Key|Number)$/;
const SECRET_KEY = /secret|token|passw|api.?key|access.?key|private|card/i;
/** The id of a running command or a login is of no use once that has ended. */
const HANDLE_KEY = /^(?:session|process|shell)[_-]?id$/i;
const PLACE_KEY = /(path|file|file.?name|dir|directory|folder|url|uri)s?$/i;
const PATH = /^(https?:\/\/\S+|[\p{L}\p{N}_.~@$+:[\]/\\-]+)$/u;
const EXTENSION = /[\p{L}\p{N}_\]]\.[a-z][a-z\d]{0,5}$/u;
/** A patch or a script names its file on a line such as `+++ b/a.c`, `*** Add File: a.c` or `cat > a.c`. */
const FILE_HEADER =
  /^(?:\+\+\+ (?:b\/)?|\*\*\* [\w ]{1,20}: )([^\t\n]+)|(?:\s>>?|\btee(?: -a)?) *["']?([^\s"'<>|;&]+)/gm;
const FAILURE_START = /^\W{0,3}(\w{0,30}(error|exception)\b|traceback|fatal\b|failed\b)/i;
const FAILURE_STATUS = /exit(?:ed with)?[ _](?:code|status)\W{1,3}[1-9]|"(?:success|ok)": ?false/i;

const isFile = (word: string): boolean =>
  word.length <= MOST.nameChars && PATH.test(word) && EXTENSION.test(word);

/** The arguments as a value, or as their text if they are not JSON. */
export function argumentsOf({ arguments: given }: ToolCall): unknown {
  return typeof given === 'string' ? (parseArguments(given) ?? given) : given;
}

/** The first texts and numbers inside a value, each with the key that it stands under. */
function fieldsOf(value: unknown, deepest = MOST.depth): [key: string, text: string][] {
  const fields: [string, string][] = [];
  function visit(key: string, item: unknown, depth: number): void {
    if (fields.length >= MOST.values) return;
    if (typeof item === 'string' || typeof item === 'number') fields.push([key, String(item)]);
    else if (depth === deepest) return;
    else if (Array.isArray(item)) for (const each of item) visit(key, each, depth + 1);
    else if (isObject(item)) for (const name in item) visit(name, item[name], depth + 1);
  }
  visit('', value, 0);
  return fields;
}

/** The field as a name in the record, if it is an id or a place. */
function nameIn([key, text]: [string, string]): string[] {
  if (!text || text.length > MOST.nameChars || text.includes('\n')) return [];
  if (PLACE_KEY.test(key) || (isFile(text) && !text.includes('@'))) return [text];
  const isId =
    ID_KEY.test(key) && !SECRET_KEY.test(key) && !HANDLE_KEY.test(key) && !/\s/.test(text);
  return isId ? [`${key}=${text}`] : [];
}

function namesInText(text: string): Touched[] {
  const written = Array.from(text.matchAll(FILE_HEADER), ([, header, target]) => ({
    name: (header ?? target)!.trim(),
    isHeader: header !== undefined,
  })).filter(({ name, isHeader }) => (isHeader ? name.length <= MOST.nameChars : isFile(name)));
  const headers = written.filter(({ isHeader }) => isHeader);
  // The rest of a patch, and all but the first line of a script, is mostly the content of files.
  const words = headers.length > 0 ? [] : text.split('\n', 1)[0]!.split(/[\s"'`,;|&<>()=]+/);
  return [
    ...(headers.length > 0 ? headers : written).map(({ name }): Touched => ({
      name,
      kind: 'written',
    })),
    ...words.filter(isFile).map((name): Touched => ({ name, kind: 'mentioned' })),
  ];
}

export function touchedBy(call: ToolCall): Touched[] {
  const fields = fieldsOf(argumentsOf(call));
  const names = fields.flatMap(nameIn);
  const kind = fields.some(([, text]) => text.includes('\n')) ? 'written' : 'given';
  const touched = names.map((name): Touched => ({ name, kind }));
  // Beside a file's name, text is that file's content, and what it mentions was not touched.
  if (!names.some(isFile)) {
    const texts = fields.filter(([, text]) => /\s/.test(text));
    let left = MOST.textChars;
    for (const [, text] of texts) {
      touched.push(...namesInText(headOf(text, left)).slice(0, MOST.names));
      left = Math.max(0, left - text.length);
    }
  }
  const rank = ({ kind: each }: Touched): number => Number(each === 'mentioned');
  return touched.sort((a, b) => rank(a) - rank(b)).slice(0, MOST.names);
}

/** The start of a result that is marked as an error, or that begins or exits as one. */
export function failureOf(body: Body): string | undefined {
  const { is_error } = body;
  const start = headOf(readableText(body), FAILURE_CHARS.searched);
  const status = FAILURE_STATUS.exec(start);
  if (!is_error && !status && !FAILURE_START.test(start)) return undefined;
  const line = is_error || !status ? 0 : start.lastIndexOf('\n', status.index) + 1;
  return clip(oneLine(start.slice(line)), FAILURE_CHARS.message) || 'error';
}

function idsReturned({ content }: Body): Touched[] {
  const text = textOf(contentParts(content));
  if (!text.startsWith('{') || text.length > LONGEST_RESULT_WITH_IDS) return [];
  return fieldsOf(parseArguments(text), 1)
    .filter(([key]) => ID_KEY.test(key))
    .flatMap(nameIn)
    .slice(0, MOST.names)
    .map((name) => ({ name, kind: 'given' }));
}

/** One action for each call of a step. `bodies` are those of its objects. */
export function actionsOf(unit: Unit, bodies: Body[]): Action[] {
  const results = new Map(unit.map(({ traits }, at) => [traits.answers?.join(), at]));
  return unit.flatMap(({ position }, at) =>
    (bodies[at]!.tool_calls ?? []).map((call, index): Action => {
      const action = { tool: call.name, touched: touchedBy(call) };
      const answer = results.get(`${position},${index}`);
      if (answer === undefined) return action;
      const message = failureOf(bodies[answer]!);
      if (message === undefined)
        return { ...action, touched: [...action.touched, ...idsReturned(bodies[answer]!)] };
      const values = fieldsOf(argumentsOf(call)).filter(([key]) => !SECRET_KEY.test(key));
      const text = values.map(([, value]) => headOf(value, FAILURE_CHARS.asked)).join(' ');
      const asked = clip(oneLine(text), FAILURE_CHARS.asked);
      return { ...action, failure: { id: unit[answer]!.id, asked, message } };
    }),
  );
}
