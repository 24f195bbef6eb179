import { MIMEType } from 'node:util';
import { HintgateError, type Json, type Source } from '@hintgate/protocol';
import { parseExactJson } from '@hintgate/text/exact-json';
import { LRUCache } from 'lru-cache';
import { defineSource } from '../module/define-source';
import { valuesOf } from '../hint/params';
import { secretRemover } from '../hint/secrets';
import { selected } from '../hint/select';
import { fetchWithinOrigin, statusFault, unreachable } from '../hint/upstream';
import { fillUri } from '../hint/uri-template';
import type { HttpSettings } from './kind';

const VALIDATED_CHARS = 8_000_000;
const TEXT_TYPE = /^text\/|json|xml|yaml|javascript/;

/** The request headers that ask whether this response is still current, if it can be asked. */
function validatorsOf({ headers }: Response): Record<string, string> | undefined {
  if (headers.get('cache-control')?.includes('no-store')) return undefined;
  const [tag, modified] = [headers.get('etag'), headers.get('last-modified')];
  if (tag) return { 'if-none-match': tag };
  // A date has whole seconds, so it cannot tell apart two changes within the second of the reply.
  const settled = modified && Date.parse(headers.get('date') ?? '') - Date.parse(modified) >= 1000;
  return settled ? { 'if-modified-since': modified } : undefined;
}

function valueOf(source: string, type: MIMEType, text: string): Json {
  if (text === '') return null;
  if (!TEXT_TYPE.test(type.essence)) {
    throw new HintgateError(
      'not_found',
      'not_text',
      `Source "${source}" answered with ${type.essence}, which is not text.`,
    );
  }
  try {
    return type.subtype.endsWith('json') || /^\s*[[{]/.test(text) ? parseExactJson(text) : text;
  } catch {
    if (!type.subtype.endsWith('json')) return text;
    throw new HintgateError(
      'failed',
      'source_failed',
      `Source "${source}" answered with broken JSON.`,
    );
  }
}

export function httpSource({ url, headers, select }: HttpSettings, name: string): Source {
  const withoutSecrets = secretRemover({ headers, url });
  const validated = new LRUCache<string, { validators: Record<string, string>; value: Json }>({
    maxSize: VALIDATED_CHARS,
  });

  return defineSource({
    async resolve(request) {
      const target = fillUri(url, valuesOf(request));
      const known = validated.get(target);
      const traceparent = request.work.span.trace?.traceparent;
      const sent = new Headers({
        ...headers,
        ...known?.validators,
        ...(traceparent && { traceparent }),
      });
      if (!sent.has('accept')) sent.set('accept', 'application/json, text/*;q=0.9, */*;q=0.1');
      const lost = (error: unknown): never => {
        throw unreachable(name, error);
      };
      const response = await fetchWithinOrigin(new URL(target), {
        headers: sent,
        signal: request.signal,
      }).catch(lost);
      if (response.status === 304 && known) return known.value;
      if (!response.ok) {
        await response.body?.cancel();
        throw statusFault(name, response.status);
      }
      const type = new MIMEType(response.headers.get('content-type') || 'text/plain');
      const bytes = await response.arrayBuffer().catch(lost);
      const text = withoutSecrets(
        new TextDecoder(type.params.get('charset') ?? 'utf-8').decode(bytes),
      );
      const value = selected(valueOf(name, type, text), select);
      const validators = validatorsOf(response);
      if (validators)
        validated.set(target, { validators, value }, { size: target.length + text.length });
      else validated.delete(target);
      return value;
    },
  });
}
