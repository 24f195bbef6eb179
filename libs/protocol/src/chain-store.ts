import type { Scope } from './caller';
import type { ContextObject, ProviderFormat, Role, Status } from './chain-object';
import type { JsonObject } from './json';

/** The bulk of an object. It is loaded only for objects that are returned. */
export type Body = Pick<
  ContextObject,
  'content' | 'name' | 'tool_calls' | 'tool_call_id' | 'is_error' | 'reasoning' | 'native'
>;

/** What the price of a picture, document or recording depends on, as far as that is known. */
export type Medium = {
  /** It cannot leave the format that it came in. */
  stays?: true;
} & (
  | { kind: 'image'; width?: number; height?: number; detail?: string }
  | { kind: 'document'; pages?: number }
  | { kind: 'audio' | 'video'; seconds?: number }
);

/** What only some objects have. */
export interface Traits extends Pick<ContextObject, 'audience' | 'priority' | 'model' | 'origin'> {
  metadata?: JsonObject;
  format?: ProviderFormat;
  calls?: { id?: string; name: string }[];
  /** The position of the first object of its unit, if that is another object. */
  lead?: number;
  /** The position of the object whose call it answers, and the index of that call. */
  answers?: [number, number];
  /** Tokens of reasoning, which count only where it is replayed. */
  reasoning?: number;
  /** Tokens of parts and fields that only the format it came in can hold. */
  extras?: number;
  /** Tokens of the text that stands for those parts in other formats. */
  converted?: number;
  /** Its media, and how many of its tokens they were counted as. */
  media?: { tokens: number; items: Medium[] };
  /** The calls that its provider runs and has not answered in it. What goes on with them joins its unit. */
  awaits?: string[];
  /** It is a paused reply, or a result of a call that still runs. */
  unfinished?: true;
  /** It begins with its provider's summary of all that came before. */
  summarizes?: true;
  /** Further tokens that a tool result takes as a JSON string. */
  escapes?: number;
  /** The size of its body, if that is large. */
  bytes?: number;
  /** It has neither content nor calls. */
  empty?: true;
  /** The chain's revision when what a model sees of it last changed. */
  changed?: number;
  /** The revision at which its own agent last gave it other dates. */
  redated?: number;
  /** When the call to a model that stored it was made, in milliseconds since 1970. */
  calledAt?: number;
  /** The statuses that hiding and locking covered, the latest last. */
  covered?: Status[];
  /** What its producer was given: a render's digest, or the whole chain at a revision. */
  input?: string | number;
  /** A digest of what it said when it was synced, by which a later sync knows it. */
  likeness?: string;
}

/** What a window is planned from: all of an object but its body. */
export interface Outline {
  id: string;
  parent_id: string | null;
  role: Role;
  status: Status;
  /** Counted from 0 at the root. It is the same in every chain that has the object. */
  position: number;
  tokens: number;
  /** Tokens from the root through this object, as they were appended. */
  total: number;
  /** The position of the latest user message up to here, or -1. */
  last_user: number;
  created_at: number;
  traits: Traits;
}

/** Where an object is kept: the key of the chain that appended it, and its number there. */
export interface Place {
  chain: number;
  seq: number;
}

/** An object as one chain sees it. */
export interface Entry extends Outline, Place {
  branch: number;
  /** The chain whose edit this is, or 0 for the object as it was appended. */
  editor: number;
  revision: number;
  /** The size of its outline, if metadata or calls make that large. */
  outlineBytes?: number;
}

export interface NewObject {
  outline: Outline;
  body: Body;
  /** The object that it is an injected copy of. */
  source?: Place;
}

/** The objects that one model may see. A fork stores its view, so these names are part of the store's format. */
export interface View {
  /** The name and capabilities of the model that will read. Without it, `audience` is not applied. */
  reader?: string[];
  roles?: Role[];
  from?: number;
  to?: number;
  where?: JsonObject;
}

/** A view that a fork took of the objects that the chains in `owners` appended. */
export interface InheritedView extends View {
  owners: number[];
}

/** What a view must allow in order to see every object of a range. It is part of the store's format. */
export interface SummaryNeeds {
  /** The reader must be named in each. */
  audiences: string[][];
  roles: Role[];
  /** Of the objects that a view's `from` and `where` apply to, the first position and the metadata that all share. */
  from?: number;
  metadata?: JsonObject;
}

/** A summary of a range of objects, without its text. */
export interface Summary {
  id: string;
  /** The ids of the first and last objects that it covers. */
  from: string;
  to: string;
  /** Their positions. */
  first: number;
  last: number;
  tokens: number;
  needs: SummaryNeeds;
}

/** From the first position up to, but not including, the second. */
export type Range = [number, number];

export interface ChainState {
  /** Never the same for two chains, even if the second takes a deleted one's name. */
  key: number;
  name: string;
  length: number;
  head: string | null;
  total: number;
  last_user: number;
  /** Rises with each edit. */
  revision: number;
  /** Rises whenever the text at some position changes. */
  rewrites: number;
  views: InheritedView[];
  metadata: JsonObject;
}

/** One path from the root to a head. */
export interface ChainReader {
  readonly state: ChainState;
  /** In order of position. */
  entries(ranges: Range[]): Promise<Entry[]>;
  bodies(entries: Entry[]): Promise<Body[]>;
  /** Every system or locked object, and those of the highest priority. */
  ranked(): Promise<Entry[]>;
  /** The summaries of ranges on this path, those that reach furthest first. */
  summaries(): Promise<Summary[]>;
  summaryText(summary: Summary): Promise<string>;
  /** Those of these ids that the chain has, on any of its branches. */
  find(ids: string[]): Promise<Entry[]>;
  /** The path to the head of one of the chain's branches. */
  branch(number: number): Promise<ChainReader>;
  /** The current path if it has this object, or else the one that the object came with. */
  branchOf(entry: Entry): Promise<ChainReader>;
  /** The objects that come straight after this one, or first, on any of the chain's branches. */
  successors(entry: Entry | undefined): Promise<Entry[]>;
  /** The chain's own objects at this position, on any of its branches. */
  ownAt(position: number): Promise<Entry[]>;
  /** The path that ends at this object. */
  through(entry: Entry): Promise<ChainReader>;
}

/** Proof that a request with an idempotency key was carried out. */
export interface Receipt {
  request: string;
  ids: string[];
}

/** A chain inside a transaction. */
export interface ChainWriter extends ChainReader {
  append(objects: NewObject[]): Promise<void>;
  /** Gives this chain its own version of an object, and destroys versions that none can read. */
  replace(entry: Entry, body: Body, textChanged: boolean): Promise<void>;
  /** Starts a branch after this object, or at the root. */
  branchAfter(entry: Entry | undefined, cause: 'rollback' | 'resample' | 'sync'): Promise<void>;
  fork(
    name: string,
    at: Entry | undefined,
    metadata: JsonObject,
    inherits: { view?: View; summaries: Summary[] },
  ): Promise<void>;
  /** It takes the place of a summary of the same range. */
  addSummary(summary: Summary, text: string): Promise<void>;
  /** Replaces each summary that covers this object with what `revise` returns, or else destroys it. */
  reviseSummaries(entry: Entry, revise: (summary: Summary) => Summary | undefined): Promise<void>;
  /** Notes that the conversations with these digests go on in this chain, from its head. */
  keepPrefixes(digests: string[]): Promise<void>;
  receipt(key: string): Promise<Receipt | undefined>;
  keepReceipt(key: string, receipt: Receipt): Promise<void>;
}

/** The chain in which a conversation with this digest was last seen. */
export interface KnownPrefix {
  digest: string;
  name: string;
  /** The chain's head is another object now. */
  hasMovedOn: boolean;
}

export interface ChainName extends Scope {
  name: string;
}

/** Enough of a likeness that a sync does not store the object again, and too little to tell what it said. */
export const TOMBSTONE_LIKENESS_CHARS = 3;

/** What is left of a deleted or erased object: its place in the chain and in its unit. */
export function tombstoneOf<T extends Outline>(outline: T): T {
  const { lead, answers, calls, audience } = outline.traits;
  const likeness = outline.traits.likeness?.slice(0, TOMBSTONE_LIKENESS_CHARS);
  const traits = { lead, answers, audience, likeness, calls: calls?.map(() => ({ name: '' })) };
  return { ...outline, status: 'deleted', tokens: 0, traits };
}
