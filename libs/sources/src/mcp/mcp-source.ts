import {
  ERROR_CODES,
  HintgateError,
  messageOf,
  type Json,
  type JsonObject,
  type Source,
  type SourceRequest,
} from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { ProtocolError, type Client, type RequestOptions } from '@modelcontextprotocol/client';
import { PLACEHOLDER, textOf, templateValues } from '../hint/params';
import { secretRemover } from '../hint/secrets';
import { selected } from '../hint/select';
import { fillUri } from '../hint/uri-template';
import type { OpenContext } from '../kind';
import { defineSource } from '../module/define-source';
import { UpstreamConnection } from './connection';
import type { McpSettings } from './kind';
import { textIn, valueOf, type Part, type UpstreamResult } from './result';

/** A string that is one placeholder takes the param's value with its type. */
function filled(template: Json | undefined, values: JsonObject): Json | undefined {
  if (Array.isArray(template)) return template.map((entry) => filled(entry, values) ?? null);
  if (typeof template === 'object' && template !== null) {
    return Object.fromEntries(
      Object.entries(template).map(([key, entry]) => [key, filled(entry, values)]),
    );
  }
  if (typeof template !== 'string') return template;
  if (template.match(PLACEHOLDER)?.[0] === template) return values[template.slice(1, -1)];
  return template.replace(PLACEHOLDER, (_placeholder, name: string) => textOf(name, values[name]));
}

export function mcpSource(settings: McpSettings, context: OpenContext): Source {
  const { name, timeoutMs } = context.info;
  const withoutSecrets = secretRemover(settings);
  let connection: UpstreamConnection | undefined;

  /** An upstream that answers is working, whatever it thinks of this caller's params. */
  const refusal = (text: string): HintgateError =>
    new HintgateError(
      'not_found',
      'upstream_refused',
      `Source "${name}" answered: ${clip(withoutSecrets(text), 500)}`,
    );

  async function ask(client: Client, given: RequestOptions, request: SourceRequest): Promise<Json> {
    const { tool = '', resource } = settings;
    const values = templateValues(request);
    const options = { ...given, timeout: 2 * timeoutMs };
    const result = resource
      ? await client.readResource(
          { uri: fillUri(resource, values) },
          { ...options, cacheMode: 'bypass' },
        )
      : await client.callTool(
          { name: tool, arguments: filled(settings.arguments, values) as JsonObject },
          options,
        );
    const { contents, content = [], structuredContent: structured, isError } = result;
    const parts = (contents ?? content) as Part[];
    if (isError) throw refusal(parts.flatMap((part) => textIn(part) ?? []).join(' '));
    const cleaned = (_key: string, value: unknown): unknown =>
      typeof value === 'string' ? withoutSecrets(value) : value;
    const safe: UpstreamResult = {
      parts: JSON.parse(JSON.stringify(parts, cleaned)) as Part[],
      structured:
        structured === undefined
          ? undefined
          : (JSON.parse(withoutSecrets(JSON.stringify(structured))) as Json),
    };
    return valueOf(safe, request.note);
  }

  return defineSource({
    async resolve(request) {
      if (!connection?.isUsable) connection = new UpstreamConnection(settings, context);
      const answer = await connection
        .use((client, options) => ask(client, options, request), request.signal)
        .catch((error: unknown) => {
          if (!(error instanceof ProtocolError)) throw error;
          const text = messageOf(error);
          throw error.code === ERROR_CODES.internal
            ? new Error(clip(withoutSecrets(text), 500))
            : refusal(text);
        });
      return selected(answer, settings.select);
    },
    close: () => connection?.close(),
  });
}
