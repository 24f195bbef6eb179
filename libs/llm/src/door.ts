import type { IncomingHttpHeaders } from 'node:http';
import type { Conversations, ReplyPlace } from '@hintgate/chains/sync/conversations';
import type { Exchange } from '@hintgate/doors/methods/exchange';
import type { Invoker } from '@hintgate/doors/methods/invoker';
import { callerInScope, requirePermission } from '@hintgate/doors/methods/permissions';
import { parseBody } from '@hintgate/doors/rpc/parse-body';
import {
  Deadline,
  DEFAULTS,
  grantsOf,
  HintgateError,
  matchesAny,
  messageOf,
  type Caller,
  type Logger,
  type ModelCall,
  type RequestRecord,
} from '@hintgate/protocol';
import { Recorder } from './replies/recorder';
import { modelRequestOf, readHeaders, type Fields } from './request';
import { rewrite } from './rewrite';
import { routeOf, unknownPath, upstreamUrl, type ModelApi, type Route } from './routes';
import type { Provider } from './settings';
import { callProvider, type UpstreamReply } from './upstream';

export interface DoorPorts {
  /** These two change with the config, and after a restore. */
  readonly config: { providers: Record<string, Provider> };
  readonly conversations: Conversations;
  readonly invoker: Invoker;
  readonly log: Logger;
}

/** One client's request, and the way to answer it. */
export interface Client {
  verb: string;
  /** What follows /llm/. */
  url: string;
  headers: IncomingHttpHeaders;
  readBody(): Promise<string>;
  /** Adds a header to whatever is sent, an error included. */
  setHeader(name: string, value: string): void;
  /**
   * Takes each chunk only when the client has room for it, and resolves when the last has left.
   * The connection is cut if nothing moves for `idleMs`.
   */
  send(reply: UpstreamReply, idleMs: number): Promise<void>;
}

/** A call whose provider and path have been checked. */
interface Relay {
  client: Client;
  provider: Provider;
  route: Route;
  url: URL;
  record: RequestRecord;
  facts: ModelCall;
  /** It ends when the client hangs up. */
  ended: Deadline;
}

/** No call lasts longer, however steadily its bytes move. */
const LONGEST_CALL_MS = 6 * 3_600_000;

function addressOf(url: string): { name: string; path: string; query: string } {
  const [, name = '', path = '', query = ''] = /^([^/?]*)([^?]*)(.*)$/s.exec(url) ?? [];
  return { name, path, query };
}

/** Only the grants that name a provider count in a call to it. */
function callerOfProvider(caller: Caller, name: string): Caller {
  const grants = grantsOf(caller).filter(({ providers }) => matchesAny(providers, name));
  if (grants.length > 0) return caller.grants ? { ...caller, grants } : caller;
  const message = `This key may not use the provider "${name.slice(0, 64)}". Add it to the key's "providers".`;
  throw new HintgateError('forbidden', 'provider_not_granted', message);
}

function unknownProvider(name: string): HintgateError {
  const message = `There is no provider "${name.slice(0, 64)}". Add it under "providers" in the config.`;
  return new HintgateError('not_found', 'provider_not_found', message);
}

/** Made out here, so that it holds none of a call's messages while the reply streams. */
const hasEnded = (ended: Deadline) => (): boolean => ended.reason !== undefined;

/** The chain was deleted meanwhile, or no chain can hold such a reply. Asking again would not help. */
const hasNoPlace = (error: unknown): boolean =>
  error instanceof HintgateError &&
  (error.kind === 'params' || ['chain_not_found', 'object_not_found'].includes(error.reason));

function notStored(error: unknown): HintgateError {
  const cause = error instanceof HintgateError ? error.reason : 'internal';
  const message = `The model answered, but its reply could not be stored (${cause}).`;
  return new HintgateError('unavailable', 'reply_not_stored', message);
}

/** Waits for the first chunk, so that a failure until then can still be sent with its own status. */
async function begun(chunks: AsyncGenerator<Buffer>): Promise<AsyncIterable<Buffer>> {
  const first = await chunks.next();
  return (async function* (): AsyncGenerator<Buffer> {
    if (!first.done) yield first.value;
    yield* chunks;
  })();
}

/** Serves /llm/NAME: it keeps each call in a chain, and passes it to that provider. */
export class ModelDoor {
  constructor(private readonly ports: DoorPorts) {}

  /** Whose errors the client expects. The path tells, even where the provider is not known. */
  formatOf(url: string): Provider['format'] {
    const { name, path } = addressOf(url);
    return (
      this.#provider(name)?.format ?? (path.startsWith('/v1/messages') ? 'anthropic' : 'openai')
    );
  }

  /** Rejects with a HintgateError, which has been recorded, also if a reply has begun. */
  answer(client: Client, exchange: Exchange): Promise<void> {
    const { name, path, query } = addressOf(client.url);
    const provider = this.#provider(name);
    const route = provider && routeOf(provider, client.verb, path);
    return this.ports.invoker.serve(route?.method ?? 'unknown', exchange, async (record) => {
      const caller = callerOfProvider(exchange.caller, name);
      if (!provider) throw unknownProvider(name);
      if (!route) throw unknownPath(name, provider);
      const facts = (record.facts.modelCall = { provider: name });
      const url = upstreamUrl(provider, path, query);
      const ended = new Deadline(LONGEST_CALL_MS);
      exchange.attach(ended);
      const relay = { client, provider, route, url, record, facts, ended };
      try {
        await (route.api ? this.#converse(relay, route.api, caller) : this.#pass(relay));
        ended.release();
      } catch (error) {
        const cause = ended.reason ?? error;
        ended.abort();
        throw cause;
      }
    });
  }

  #provider(name: string): Provider | undefined {
    const { providers } = this.ports.config;
    return Object.hasOwn(providers, name) ? providers[name] : undefined;
  }

  async #pass(relay: Relay): Promise<void> {
    const body = relay.route.verb === 'POST' ? await relay.client.readBody() : undefined;
    await this.#sendOn(relay, await this.#ask(relay, body));
  }

  async #sendOn({ client, provider }: Relay, reply: UpstreamReply): Promise<void> {
    await client.send(reply, provider.timeout_ms);
    if (reply.status < 400) return;
    throw new HintgateError('failed', 'provider_error', `The provider answered ${reply.status}.`);
  }

  async #ask(relay: Relay, body: string | undefined): Promise<UpstreamReply> {
    const { client, provider, route, url, record, facts, ended } = relay;
    const span = record.span.child('provider', { provider: facts.provider, model: facts.model });
    try {
      const request = { url, verb: route.verb, headers: client.headers, body };
      const reply = await callProvider(provider, request, ended);
      span.attributes.status = reply.status;
      return reply;
    } finally {
      span.end();
    }
  }

  /** Opens the call in its chain, and sends it. No message outlives this, so an open stream holds none. */
  async #begin(
    relay: Relay,
    api: ModelApi,
    granted: Caller,
  ): Promise<{ place: ReplyPlace; caller: Caller; asking: Promise<UpstreamReply> }> {
    const { client, provider, route, record, facts, ended } = relay;
    const headers = readHeaders(client.headers);
    const params = { scope_id: headers['X-Scope-Id'], chain_id: headers['X-Chain-Id'] };
    record.params = params;
    requirePermission(granted, route.method, 'write_chains');
    const caller = callerInScope(granted, 'write_chains', params.scope_id);
    const text = await client.readBody();
    const body = await parseBody(text);
    const request = await modelRequestOf(api, body, headers, provider);
    facts.model = request.model;

    const deadline = new Deadline(DEFAULTS.timeoutMs);
    const stopListening = ended.onAbort((reason) => deadline.abort(reason));
    const call = { id: record.id, caller, deadline, span: record.span, facts: record.facts };
    const span = record.span.child('chain');
    const opening = this.ports.conversations.open(request, call, hasEnded(ended));
    const { place, window } = await deadline.race(opening).finally(() => {
      stopListening();
      deadline.release();
      span.end();
    });
    params.chain_id = place.name.name;
    client.setHeader('x-chain-id', Buffer.from(params.chain_id).toString('latin1'));
    const sent = window ? await rewrite(api, text, body as Fields, window) : text;
    return { place, caller, asking: this.#ask(relay, sent) };
  }

  async #converse(relay: Relay, api: ModelApi, granted: Caller): Promise<void> {
    const { place, caller, asking } = await this.#begin(relay, api, granted);
    const { record, facts, client } = relay;
    let fault: HintgateError | undefined;
    // A client takes a whole reply for stored, so one that the store refuses must not end well.
    const keep = (messages: unknown[]): Promise<void> =>
      this.ports.conversations.close(place, messages, caller).catch((error: unknown) => {
        this.ports.log.warn(
          { request_id: record.id, error: messageOf(error) },
          'A call to a model was not stored',
        );
        fault = notStored(error);
        if (!hasNoPlace(error)) throw fault;
      });
    // The provider's failure is the one that the client needs to hear of.
    const keepRequest = (): Promise<void> => keep([]).catch(() => {});
    const reply = await asking.catch(async (error: unknown) => {
      await keepRequest();
      throw error;
    });
    if (reply.status >= 400) {
      await keepRequest();
      return this.#sendOn(relay, reply);
    }
    const recorder = new Recorder(api, keep);
    const isStream = reply.headers['content-type']?.startsWith('text/event-stream');
    try {
      const chunks = isStream
        ? recorder.stream(reply.chunks)
        : await begun(recorder.body(reply.chunks));
      await client.send({ ...reply, chunks }, relay.provider.timeout_ms);
    } catch (error) {
      if (fault && recorder.state === 'stored') throw fault;
      // Many clients hang up as soon as they have seen the last event.
      if (recorder.state !== 'stored') throw error;
      relay.ended.abort();
    } finally {
      facts.usage = recorder.usage;
      for (const [kind, count] of Object.entries(facts.usage ?? {}))
        record.span.attributes[`${kind}_tokens`] = count;
    }
    fault ??= recorder.fault;
    if (fault) throw fault;
  }
}
