import { setTimeout as sleep } from 'node:timers/promises';
import {
  chainMethods,
  Deadline,
  DEFAULTS,
  invalidParams,
  type Call,
  type Caller,
  type ChainName,
  type ChainParams,
  type ChainReader,
  type JsonObject,
  type ProviderFormat,
} from '@hintgate/protocol';
import { readDrafts } from '../drafts';
import { contextFor, type ChainServices, type WindowCaches } from '../handlers';
import { isGone } from '../views';
import { costOf } from '../window/adapt-cost';
import { render } from '../window/render';
import { targetOf } from '../window/target';
import { creating, fork, readIfThere } from '../writes';
import { recentEntries, timeAfter, type CallOrder } from './call-order';
import { HeldReader } from './held-reader';
import { isGatewayContext, matchOf, readHeld, wasChangedHere, type Held } from './match';
import { Postponed } from './postponed';
import { recognise, startOf, type Home } from './recognise';
import { addsNothing, applySync, planSync, reachesHead, type SyncPlan } from './sync';
import { withContext } from './turn-context';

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
export interface ReplyPlace
  extends Pick<ModelRequest, 'format' | 'model'>, Omit<Home, 'departsFrom'> {
  /** Storing the request, which gives the id of its last object. */
  request: Postponed<string | null>;
  order: CallOrder;
  /** The digest of the window that the model got. */
  input?: string;
}

export interface OpenedCall {
  place: ReplyPlace;
  /** What the model is to get, unless that is the request as it was sent. */
  window: JsonObject | undefined;
}

/** A commit holds this thread, so it waits until the request has left, and is then done while the model works. */
const STORE_AFTER_MS = 10;

/** A request that waited in a busy gateway's socket is read just before the news that its client has left. */
const HANG_UP_NOTICED_MS = 10;

/** The metadata by which people can tell such a chain from one that a program named. */
const MADE_BY_DOOR = { made_by: 'model_door' };

/** Whether the chain has nothing to add to the conversation, or to keep from the model. */
function isAsSent({ after, match, drafts }: SyncPlan): boolean {
  const differsInChain = match.entries.some(
    (entry) =>
      isGone(entry) || isGatewayContext(entry) || wasChangedHere(entry) || entry.traits.audience,
  );
  const willDiffer = drafts.some(
    ({ settings, changed }) =>
      isGone(settings) || isGatewayContext(settings) || changed !== undefined || settings.audience,
  );
  return after === undefined && !differsInChain && !willDiffer;
}

function renderParams(request: ModelRequest, chain_id: string): ChainParams<'chain.render'> {
  const { format, model, scope, hints, budget } = request;
  const { data, error } = chainMethods['chain.render'].params.safeParse({
    chain_id,
    scope_id: scope,
    format,
    model,
    context_hint: hints,
    max_tokens: budget,
    report_limit: 0,
  });
  if (data) return data;
  const { path, message } = error.issues[0]!;
  throw invalidParams('invalid_params', `${String(path[0])}: ${message}`);
}

/** Runs a write that goes on whether or not its client still waits. */
function inOwnTime<T>(write: (deadline: Deadline) => Promise<T>): Promise<T> {
  const deadline = new Deadline(DEFAULTS.timeoutMs);
  return deadline.race(write(deadline)).finally(() => deadline.release());
}

/** Keeps the calls that agents make to models in chains, and gives each model its window. */
export class Conversations {
  readonly #reader = new HeldReader();

  constructor(
    private readonly services: ChainServices,
    private readonly caches: WindowCaches,
  ) {}

  async open(request: ModelRequest, call: Call, isAbandoned: () => boolean): Promise<OpenedCall> {
    const arrivedAt = Date.now();
    const { store } = this.services;
    const { format, model } = request;
    const own = await this.#read(request);
    const scope = { tenant: call.caller.tenant, scope: request.scope };
    const home: Home =
      request.chain === undefined
        ? await recognise(store, scope, own, request)
        : { name: { ...scope, name: request.chain } };
    const { name, known, departsFrom } = home;
    const params = renderParams(request, name.name);
    const plan = await this.#plan(home, own, request, params, call);
    const leavesHead = !reachesHead(plan) && !departsFrom;
    const found = leavesHead ? await store.read(name, recentEntries) : plan.match.entries;
    const order = { calledAt: timeAfter(found, arrivedAt), isAbandoned };
    if (leavesHead) await sleep(HANG_UP_NOTICED_MS);
    if (call.deadline.reason) throw call.deadline.reason;
    const storing = new Postponed(STORE_AFTER_MS, () =>
      this.#store(home, plan, order, call.caller),
    );
    const place = { name, known, format, model, order, request: storing };

    const target = targetOf(params);
    const objects = [...plan.match.entries, ...plan.drafts];
    const tokens = objects.reduce((total, each) => total + costOf(each, target), 0);
    const fits = tokens <= (request.budget ?? Infinity) * (1 - target.margin);
    if (fits && isAsSent(plan)) {
      // A lock may forbid a new branch, and that must be known before the call is paid for.
      if (leavesHead) await storing.result();
      return { place, window: undefined };
    }
    const head = await storing.result();
    const speaks = own.some(({ role }) => role !== 'system');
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

  /** Ends a call. When this resolves, its request is durable, and so is the reply if there was one. */
  async close(place: ReplyPlace, reply: unknown[], caller: Caller): Promise<void> {
    const { name, format, model, input, known, order } = place;
    const after = (await place.request.result()) ?? undefined;
    const held = await readHeld(readDrafts(format, reply));
    if (held.length === 0) return;
    const plan = await planSync(undefined, held, { model, input, after });
    const answered = known?.extendedBy(held);
    await inOwnTime((deadline) =>
      this.services.store.writeTogether(name, deadline, async (chain) => {
        const { head } = await applySync(chain, plan, caller.admin, order);
        if (known && answered && head === chain.state.head)
          await chain.keepPrefixes([known.digest, answered.digest, answered.talkDigest]);
      }),
    );
  }

  async #read({ format, messages, system, inheritFrom }: ModelRequest): Promise<Held[]> {
    const own = await this.#reader.read(format, messages, system);
    if (own.length === 0 && inheritFrom === undefined)
      throw invalidParams('no_messages', 'Give at least one message.');
    // Agents put the time into their system prompt. In a first call, another time is another request.
    if (own.some(({ role }) => role === 'assistant'))
      for (const each of own) if (each.role === 'system') each.mayBeRedated = true;
    return own;
  }

  /** It writes nothing, except that a hand-over makes its fork. */
  #plan(
    { name, departsFrom }: Home,
    own: Held[],
    request: ModelRequest,
    params: ChainParams<'chain.render'>,
    call: Call,
  ): Promise<SyncPlan> {
    const { store } = this.services;
    const { inheritFrom } = request;
    const planIn = async (chain: ChainReader | undefined): Promise<SyncPlan> => {
      const after = chain && startOf(chain, inheritFrom);
      const countStored = async (): Promise<number> =>
        chain ? (await matchOf(chain, own, after)).count : 0;
      const held = await withContext(own, countStored, this.services, params, call);
      return planSync(chain, held, { after, awaitsReply: true });
    };
    if (departsFrom) return store.read(departsFrom, planIn);
    if (inheritFrom === undefined) return readIfThere(store, name, planIn);
    return creating(
      () => store.read(name, planIn),
      () => this.#inherit(name, inheritFrom, request.model, call.deadline),
    );
  }

  #inherit(
    name: ChainName,
    from: string,
    model: string | undefined,
    deadline: Deadline,
  ): Promise<void> {
    return this.services.store.write({ ...name, name: from }, { deadline }, (source) =>
      fork(source, name.name, {
        chain_id: from,
        scope_id: name.scope,
        model,
        metadata: { ...MADE_BY_DOOR, inherits: { chain_id: from, head: source.state.head } },
      }),
    );
  }

  /** Returns the id of the request's last object. */
  async #store(
    home: Home,
    plan: SyncPlan,
    order: CallOrder,
    { admin }: Caller,
  ): Promise<string | null> {
    const { store } = this.services;
    const { name, known, departsFrom } = home;
    const at = plan.match.tip?.id;
    if (!departsFrom && addsNothing(plan)) return at ?? null;
    return inOwnTime(async (deadline) => {
      const metadata = plan.seen?.metadata;
      if (departsFrom && at !== undefined) {
        await store.write(departsFrom, { deadline }, (source) =>
          fork(source, name.name, {
            chain_id: departsFrom.name,
            scope_id: name.scope,
            at,
            metadata,
          }),
        );
      }
      return creating(
        () =>
          store.writeTogether(name, deadline, async (chain) => {
            const { head } = await applySync(chain, plan, admin, order);
            if (known && head === chain.state.head) await chain.keepPrefixes([known.digest]);
            return head;
          }),
        () => store.create(name, MADE_BY_DOOR, deadline),
      );
    });
  }
}
