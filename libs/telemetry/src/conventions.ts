import type { Span } from '@hintgate/protocol';
import { SpanKind, type Attributes } from '@opentelemetry/api';

export interface ExportedSpan {
  name: string;
  kind: SpanKind;
  attributes: Attributes;
}

/** One of our spans in the terms of OpenTelemetry's semantic conventions. */
export function exportedForm({ name, attributes: own }: Span, isRoot: boolean): ExportedSpan {
  const attributes: Attributes = {};
  for (const key in own) attributes[`hintgate.${key}`] = own[key];
  const form = (title: string, kind: SpanKind, standard: Attributes): ExportedSpan => ({
    name: title,
    kind,
    attributes: Object.assign(attributes, standard),
  });
  const messaging = (operation: string): Attributes => ({
    'messaging.system': 'bullmq',
    'messaging.operation.name': operation,
    'messaging.operation.type': operation,
  });

  if (isRoot && name === 'step')
    return form('process step', SpanKind.CONSUMER, messaging('process'));
  if (isRoot && own.door === 'llm') return form(name, SpanKind.SERVER, {});
  if (isRoot) {
    const overMcp = own.door === 'mcp' || own.door === 'stdio';
    return form(name, SpanKind.SERVER, {
      'rpc.system.name': 'jsonrpc',
      'rpc.method': name,
      'jsonrpc.protocol.version': '2.0',
      'mcp.method.name': overMcp ? 'tools/call' : undefined,
    });
  }
  if (name === 'provider' && own.provider !== undefined) {
    return form(`call ${own.provider}`, SpanKind.CLIENT, {
      'http.response.status_code': own.status,
      'gen_ai.request.model': own.model,
    });
  }
  if (name === 'queue') return form('queue wait', SpanKind.PRODUCER, messaging('send'));
  if (name !== 'source' || own.op === undefined) return form(name, SpanKind.INTERNAL, {});
  const system = own.db_system;
  return form(`${own.op} ${own.source}`, SpanKind.CLIENT, {
    'db.system.name': system,
    'db.operation.name': system && own.op,
    'http.request.method': own.type === 'http' ? 'GET' : undefined,
  });
}
