import { LIMITS, methodTable, type MethodSpec } from '@hintgate/protocol';
import { openRpcDocument } from '@hintgate/doors/rpc/open-rpc';

const cell = (text = '') => text.replaceAll('|', '\\|').replaceAll('\n', ' ');
const code = (text: string) => `\`${text}\``;
const row = (cells: string[]) => `| ${cells.map(cell).join(' | ')} |`;

function table(head: string[], rows: string[][]) {
  return [head, head.map(() => '---'), ...rows].map(row).join('\n');
}

/** A schema in the manner of TypeScript, with the fields of objects `depth` levels down. */
function typeOf(schema: any, depth: number): string {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return [...new Set(options.map((it: any) => typeOf(it, depth)))].join(' | ');
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value: unknown) => JSON.stringify(value)).join(' | ');
  if (schema.type === 'array') {
    const item = typeOf(schema.items ?? {}, depth);
    return !item.startsWith('{') && item.includes(' | ') ? `(${item})[]` : `${item}[]`;
  }
  if (schema.type !== 'object') return [schema.type ?? 'any'].flat().join(' | ');
  if (depth === 0) return 'object';
  const fields = Object.entries(schema.properties ?? {}).map(([name, field]) => {
    const optional = schema.required?.includes(name) ? '' : '?';
    return `${name}${optional}: ${typeOf(field, depth - 1)}`;
  });
  if (fields.length > 0) return `{${fields.join(', ')}}`;
  const value = typeOf(schema.additionalProperties ?? {}, depth);
  return value === 'any' ? 'object' : `{[name]: ${value}}`;
}

function about({ description, default: fallback, minimum, maximum, anyOf, maxItems: own }: any) {
  const range =
    maximum === undefined
      ? ''
      : minimum === undefined
        ? `At most ${maximum}.`
        : `${minimum} to ${maximum}.`;
  const maxItems = (anyOf ?? [{ maxItems: own }]).find((form: any) => form.maxItems)?.maxItems;
  const length = maxItems ? `At most ${maxItems} items.` : '';
  const usual = fallback === undefined ? '' : `Default ${code(JSON.stringify(fallback))}.`;
  return [description, range, length, usual].filter(Boolean).join(' ');
}

const fieldRow = (name: string, required: boolean, schema: any) => [
  code(required ? name : `${name}?`),
  code(typeOf(schema, 1)),
  about(schema),
];

/** A table, less the rows of an earlier method that has nearly all the same. */
function fields(title: string, rows: string[][], method: string, earlier: Map<string, string[]>) {
  if (rows.length === 0) return title === 'param' ? 'No params.' : '';
  const lines = rows.map(row);
  const names = (of: string[]) => of.map((line) => line.split(' ')[1]);
  const [like, shared] =
    [...earlier].find(
      ([, other]) =>
        other.length > 5 &&
        other.filter((line) => !lines.includes(line)).length <= 2 &&
        names(other).every((name) =>
          names(lines).some((own) => own?.replace('?', '') === name?.replace('?', '')),
        ),
    ) ?? [];
  earlier.set(method, lines);
  const own = rows.filter((cells) => !shared?.includes(row(cells)));
  const listed = table([title, 'type', 'meaning'], own);
  if (!like) return listed;
  return own.length > 0
    ? `The ${title}s of ${code(like)}, with these:\n\n${listed}`
    : `The ${title}s of ${code(like)}.`;
}

function methodsText() {
  const earlier = { params: new Map(), results: new Map() };
  const sections = (openRpcDocument().methods as any[]).map(
    ({ name, summary, params, result, ...rest }) => {
      const { properties = {}, required = [] } = result.schema;
      const paramRows = params.map((param: any) =>
        fieldRow(param.name, param.required, param.schema),
      );
      const resultRows = Object.entries(properties).map(([field, schema]) =>
        fieldRow(field, required.includes(field), schema),
      );
      const repeat = rest['x-repeatable'] ? ' Safe to repeat.' : '';
      return [
        `### ${code(name)}`,
        `${summary} Permission: ${code(rest['x-permission'])}.${repeat}`,
        fields('param', paramRows, name, earlier.params),
        fields('result field', resultRows, name, earlier.results),
      ];
    },
  );
  return sections.flat().filter(Boolean).join('\n\n');
}

const LIMITED: Record<keyof typeof LIMITS, string> = {
  bodyBytes: 'Bytes in a body, or in a line over stdio',
  nesting: 'Levels of nesting in a body, with those in values that arrive as JSON text',
  bodyValues: 'Values in a body',
  jsonTextValues: 'Values in all the JSON text of a body',
  objectFields: 'Fields in one object',
  batchEntries: 'Requests in a batch',
  batchReplyBytes: "Bytes of a batch's reply, before its large entries are refused",
  unreadReplyBytes: "Bytes of one caller's unread replies, before its large ones are refused",
  questionChars: 'Characters in `question`',
  queryChars: 'Characters in `query`',
  nameChars: 'Characters in a name or an id',
  messageBytes: "Bytes in one of a chain's messages",
  maxTokens: '`max_tokens`',
  timeoutMs: '`timeout_ms`',
};

function limitsText() {
  const rows = Object.entries(LIMITS).map(([name, most]) => {
    const what = LIMITED[name as keyof typeof LIMITS];
    if (!what) throw new Error(`Describe the limit ${name} in test/reference/reference.ts.`);
    return [what, most.toLocaleString('en')];
  });
  return table(['what', 'at most'], rows);
}

/** docs/api.md with its generated parts written anew. */
export function withReference(page: string) {
  const parts: Record<string, string> = { limits: limitsText(), methods: methodsText() };
  return page.replace(
    /(<!-- generated: (\w+) -->\n<!-- prettier-ignore-start -->\n)[^]*?(<!-- prettier-ignore-end -->)/g,
    (_whole, start, name, end) => `${start}\n${parts[name]}\n\n${end}`,
  );
}

/** What the client must know of the method table, which it cannot import without zod. */
export function clientMethodsText() {
  const list = (test: (spec: MethodSpec) => boolean) =>
    Object.entries<MethodSpec>(methodTable)
      .filter(([, spec]) => test(spec))
      .map(([name]) => `  '${name}',\n`)
      .join('');
  return `// Written from the method table by "npm run reference".

/** Safe to send twice. */
export const REPEATABLE_METHODS = [
${list(({ repeatable }) => repeatable)}];

/** Safe to send twice under one idempotency key. */
// prettier-ignore
export const KEYED_METHODS = [
${list(({ params }) => 'idempotency_key' in params.shape)}];
`;
}
