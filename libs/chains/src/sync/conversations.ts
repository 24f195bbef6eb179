import { randomUUID } from 'node:crypto';
import {
  chainMethods,
  Deadline,
  DEFAULTS,
  HintgateError,
  invalidParams,
  isObject,
  type Call,
  type Caller,
  type ChainName,
  type ChainParams,
  type ChainReader,
  type ChainWriter,
  type Entry,
  type JsonObject,
  type ProviderFormat,
} from '@hintgate/protocol';
import { readDrafts } from '../drafts';
import { contextFor, type ChainServices, type WindowCaches } from '../handlers';
import { isGone } from '../views';
import { costOf } from '../window/adapt-cost';
import { CONTEXT_HEADING } from '../window/plan';
import { render } from '../window/render';
import { targetOf } from '../window/target';
import { creating, fork } from '../writes';
import { HeldReader } from './held-reader';
import { CONTEXT_ID, isGatewayContext, type Held } from './match';
import { usersWordsIn } from './notices';
import { digestOf, emptyPrefix, extended, longestKnown, prefixesOf, type Prefix } from './prefixes';
import { heldOf, matchAfter, readHeld, syncHeld } from './sync';

/** A call to a model, as far as its chain is concerned. */
export interface ModelRequest {
  format: ProviderFormat;
  messages: unknown[];
  system: unknown;
  model: string | undefined;
  scope: string;
  /** Without it, the conversation is known by its content. */
  chain: string | undefined;
  inheritFrom: string | undefined;
  hints: string | undefined;
  /** The tokens that the messages may take. */
  budget: number | undefined;
}

/** Where a call's reply belongs. It holds no message, since it lives as long as the reply streams. */
export interface ReplyPlace extends Pick<ModelRequest, 'format' | 'model'> {
  name: ChainName;
  after: string | undefined;
  input: string | undefined;
  /** Present for a conversation that is known by its content. */
  known: { prefix: Prefix; digest: string } | undefined;
}

export interface OpenedCall {
  place: ReplyPlace;
  /** What the model is to get, unless that is the request as it was sent. */
  window: JsonObject | undefined;
}

/** The most of a window that one turn's gateway context may take. */
const CONTEXT_SHARE = 0.25;

/** The metadata by which people can tell such a chain from one that a program named. */
const MADE_BY_DOOR = { made_by: 'model_door' };

const isAsSent = (entry: Entry): boolean =>
  !isGone(entry) &&
  !isGatewayContext(entry) &&
  entry.traits.changed === undefined &&
  entry.traits.audience === undefined;

/** The last object that the chain inherited, after which the agent's own messages start. */
function startOf({ state }: ChainReader, inheritFrom: string | undefined): string | undefined {
  const { chain_id, head } = isObject(state.metadata.inherits) ? state.metadata.inherits : {};
  if (inheritFrom !== undefined && inheritFrom !== chain_id) {
    const message = `Chain "${state.name}" exists, and did not begin by inheriting "${inheritFrom}". Name a new chain in X-Chain-Id.`;
    throw new HintgateError('conflict', 'not_inherited', message);
  }
  return typeof head === 'string' ? head : undefined;
}

function renderParams(request: ModelRequest, chain_id: string): ChainParams<'chain.render'> {
  const { format, model, scope, hints, budget } = request;
  return chainMethods['chain.render'].params.parse({
    chain_id,
    scope_id: scope,
    format,
    model,
    context_hint: hints,
    max_tokens: budget,
    report_limit: 0,
  });
}

/** Keeps the calls that agents make to models in chains, and gives each model its window. */
export class Conversations {
  readonly #reader = new HeldReader();

  constructor(
    private readonly services: ChainServices,
    private readonly caches: WindowCaches,
  ) {}

  async open(request: ModelRequest, call: Call): Promise<OpenedCall> {
    const { store } = this.services;
    const { format, model, inheritFrom } = request;
    const own = await this.#reader.read(format, request.messages, request.system);
    const speaks = own.some(({ role }) => role !== 'system');
    if (own.length === 0 && inheritFrom === undefined)
      throw invalidParams('no_messages', 'Give at least one message.');
    const { name, known } =
      request.chain === undefined
        ? await this.#recognise(request, own, call)
        : { name: nameOf(request, request.chain, call), known: undefined };
    const start = await creating(
      () => store.read(name, async (chain) => startOf(chain, inheritFrom)),
      () => this.#create(name, request, call),
    );
    const params = renderParams(request, name.name);
    const held = await this.#withContext(own, name, start, params, call);
    const synced = await syncHeld(
      store,
      name,
      held,
      {
        after: start,
        awaitsReply: true,
        finish: known && ((chain) => chain.keepPrefixes([known.digest])),
      },
      call,
    );
    const { head, ids } = synced;
    const added = ids.length > 0 ? await store.read(name, (chain) => chain.find(ids)) : [];
    const entries = synced.entries.concat(added);
    const place = { name, format, model, known, after: head ?? undefined, input: undefined };

    const target = targetOf(params);
    const tokens = entries.reduce((total, entry) => total + costOf(entry, target), 0);
    const fits = tokens <= (request.budget ?? Infinity) * (1 - target.margin);
    if (fits && start === undefined && entries.every(isAsSent)) return { place, window: undefined };
    const window = await store.read(name, async (chain) => {
      // Another call may have moved the head since this one was synced.
      const [last] = await chain.find(head === null ? [] : [head]);
      return render(
        last ? await chain.through(last) : chain,
        { ...params, context_hint: undefined, continue_with: speaks ? false : undefined },
        { ...this.caches, context: contextFor(this.services, params, call) },
      );
    });
    call.facts.tokens = window.tokens;
    call.facts.tokensCut = fits ? 0 : Math.max(0, tokens - window.tokens);
    return { place: { ...place, input: window.input_digest }, window: window.request };
  }

  /** A whole reply has been paid for, so it is stored whether or not its client still waits. */
  async keepReply(place: ReplyPlace, messages: unknown[], caller: Caller): Promise<void> {
    const { name, format, model, after, input, known } = place;
    const held = await readHeld(readDrafts(format, messages));
    if (held.length === 0) return;
    const answered = known && held.reduce(extended, known.prefix);
    const digests = known && answered && [known.digest, digestOf(answered), answered.talk];
    const finish = digests && ((chain: ChainWriter) => chain.keepPrefixes(digests));
    const deadline = new Deadline(DEFAULTS.timeoutMs);
    const options = { model, input, after, finish };
    await deadline
      .race(syncHeld(this.services.store, name, held, options, { caller, deadline }))
      .finally(() => deadline.release());
  }

  #create(
    name: ChainName,
    { inheritFrom, model }: ModelRequest,
    { deadline }: Call,
  ): Promise<void> {
    const { store } = this.services;
    if (inheritFrom === undefined) return store.create(name, MADE_BY_DOOR, deadline);
    return store.write({ ...name, name: inheritFrom }, { deadline }, (source) =>
      fork(source, name.name, {
        chain_id: inheritFrom,
        scope_id: name.scope,
        model,
        metadata: { ...MADE_BY_DOOR, inherits: { chain_id: inheritFrom, head: source.state.head } },
      }),
    );
  }

  /** The chain that this conversation goes on in, which may be one that has yet to be made. */
  async #recognise(
    request: ModelRequest,
    held: Held[],
    call: Call,
  ): Promise<Pick<ReplyPlace, 'name' | 'known'>> {
    const { store } = this.services;
    const { inheritFrom } = request;
    const fresh = nameOf(request, randomUUID(), call);
    const inheritedHead =
      inheritFrom === undefined
        ? undefined
        : await store.read({ ...fresh, name: inheritFrom }, async ({ state }) => state.head);
    const prefixes = await prefixesOf(held, emptyPrefix(inheritFrom));
    const known = { prefix: prefixes[0], digest: digestOf(prefixes[0], inheritedHead) };
    const best = await longestKnown(store, fresh, held, prefixes, inheritedHead);
    if (!best || (best.hasMovedOn && !known.prefix.hasReply)) return { name: fresh, known };
    const name = { ...fresh, name: best.name };
    if (!best.hasMovedOn && held[best.prefix.length]?.role !== 'assistant') return { name, known };

    // An edit cannot be told from another conversation with the same beginning, so it gets a fork.
    const { match, state } = await store.read(name, async (chain) => ({
      match: await matchAfter(chain, held, startOf(chain, inheritFrom)),
      state: chain.state,
    }));
    if (match.entries.some(({ id }) => id === state.head)) return { name, known };
    const at = match.entries.at(-1)?.id;
    if (at !== undefined) {
      const params = { chain_id: name.name, scope_id: name.scope, at, metadata: state.metadata };
      await store.write(name, { deadline: call.deadline }, (chain) =>
        fork(chain, fresh.name, params),
      );
    }
    return { name: fresh, known };
  }

  /**
   * Context is stored before the user turn that it was found for. Later calls then repeat it in the
   * same place, and so begin as the provider's prompt cache expects.
   */
  async #withContext(
    held: Held[],
    name: ChainName,
    start: string | undefined,
    params: ChainParams<'chain.render'>,
    call: Call,
  ): Promise<Held[]> {
    const at = held.findLastIndex(({ role, body }) => role === 'user' && !body.native?.joins);
    const user = held[at];
    const isNewTurn = at === held.findLastIndex(({ role }) => role !== 'system');
    if (!user || (!isNewTurn && !params.context_hint)) return held;
    if (!isNewTurn) {
      const match = await this.services.store.read(name, (chain) => matchAfter(chain, held, start));
      if (match.count > at) return held;
    }
    const context = params.context_hint ? await this.#contextFor(user, params, call) : [];
    const turn = [...context, user].map(({ role, likeness, body, settings }): Held => ({
      role,
      likeness,
      body,
      settings,
      isAdjacent: true,
    }));
    return held.toSpliced(at, 1, ...turn);
  }

  /** Hints get half of the time that is left, so that a slow one costs only itself. */
  async #contextFor(user: Held, params: ChainParams<'chain.render'>, call: Call): Promise<Held[]> {
    const room = Math.ceil((params.max_tokens ?? Infinity) * CONTEXT_SHARE);
    const question = usersWordsIn(user) || undefined;
    const deadline = new Deadline(Math.ceil(call.deadline.remainingMs / 2));
    call.deadline.onAbort((reason) => deadline.abort(reason));
    const find = contextFor(this.services, params, { ...call, deadline });
    const { text } = await find(question, room).finally(() => deadline.release());
    return text?.trim() ? [contextObject(text)] : [];
  }
}

function nameOf({ scope }: ModelRequest, name: string, { caller }: Call): ChainName {
  return { tenant: caller.tenant, scope, name };
}

function contextObject(text: string): Held {
  return heldOf({
    role: 'user',
    body: { content: CONTEXT_HEADING + text.toWellFormed() },
    settings: { id: CONTEXT_ID + randomUUID().slice(-12), metadata: { notice: 'context' } },
  });
}
