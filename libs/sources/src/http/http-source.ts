import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { HintgateError, type Json, type Source } from '@hintgate/protocol';
import { decodeText } from '@hintgate/text/decode';
import { parseExactJson } from '@hintgate/text/exact-json';
import { LRUCache } from 'lru-cache';
import { defineSource } from '../module/define-source';
import { templateValues } from '../hint/params';
import { secretRemover } from '../hint/secrets';
import { jsonOrText, selected } from '../hint/select';
import { fetchWithinOrigin, statusFault, unreachable } from '../hint/upstream';
import { fillUri } from '../hint/uri-template';
import type { HttpSettings } from './kind';

const VALIDATED_CHARS = 8_000_000;
const JSON_TYPE = /[/+]json$/;
const TEXT_TYPE = /^text\/|json|xml|yaml|javascript/;
/** File stores give such a type to a file that they do not know, which may well be text. */
const ANY_FILE_TYPE = /^(?:application|binary)\/(?!pdf)/;

/** The request headers that ask whether this response is still current, if it can be asked. */
function validatorsOf({ headers }: Response): Record<string, string> | undefined {
  if (headers.get('cache-control')?.includes('no-store')) return undefined;
  const [tag, modified] = [headers.get('etag'), headers.get('last-modified')];
  if (tag) return { 'if-none-match': tag };
  // A date has whole seconds, so it cannot tell apart two changes within the second of the reply.
  const settled = modified && Date.parse(headers.get('date') ?? '') - Date.parse(modified) >= 1000;
  return settled ? { 'if-modified-since': modified } : undefined;
}

function notText(source: string, type: string): HintgateError {
  const message = `Source "${source}" answered with ${type}, which is not text that can be read.`;
  return new HintgateError('not_found', 'not_text', message);
}

/** A charset that the Encoding Standard lacks, such as MySQL's `utf8mb4`, must prove to be UTF-8. */
function textOf(source: string, label: string, bytes: Uint8Array): string {
  const charset = /charset=["']?([\w-]+)/.exec(label)?.[1];
  const encoding = normalizeEncoding(charset ?? (TEXT_TYPE.test(label) ? 'utf-8' : ''));
  try {
    return encoding ? new TextDecoder(encoding).decode(bytes) : decodeText(bytes, source);
  } catch {
    throw notText(source, label);
  }
}

/** JSON is known by its look, since file stores and small servers often label it wrongly. */
function valueOf(source: string, type: string, text: string): Json {
  const value = jsonOrText(text);
  if (value !== text) return value;
  if (text === '') return null;
  const isText = TEXT_TYPE.test(type) || (ANY_FILE_TYPE.test(type) && !text.includes('\0'));
  if (!isText) throw notText(source, type);
  try {
    return JSON_TYPE.test(type) ? parseExactJson(text) : text;
  } catch {
    const message = `Source "${source}" answered with broken JSON.`;
    throw new HintgateError('failed', 'source_failed', message);
  }
}

export function httpSource({ url, headers, select }: HttpSettings, name: string): Source {
  const withoutSecrets = secretRemover({ headers, url });
  const validated = new LRUCache<string, { validators: Record<string, string>; value: Json }>({
    maxSize: VALIDATED_CHARS,
  });

  return defineSource({
    async resolve(request) {
      const target = fillUri(url, templateValues(request));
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
      const label = response.headers.get('content-type')?.toLowerCase() || 'text/plain';
      const [type = ''] = label.split(/[\s;,]/);
      const bytes = await response.arrayBuffer().catch(lost);
      const text = withoutSecrets(textOf(name, label, new Uint8Array(bytes)));
      const value = selected(valueOf(name, type, text), select);
      const validators = validatorsOf(response);
      if (validators)
        validated.set(target, { validators, value }, { size: target.length + text.length });
      else validated.delete(target);
      return value;
    },
  });
}
