import { randomUUID } from 'node:crypto';
import {
  HintgateError,
  tombstoneOf,
  type Body,
  type ChainWriter,
  type NewObject,
  type Outline,
  type Place,
  type Traits,
} from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import type { Draft } from './drafts';
import { linksOf } from './formats/convert';
import type { Measure } from './measure';
import { isNotice, leadOf, USUAL_REACH, RESULT_REACH } from './units';

/** A draft whose tokens were counted, which is too slow to do inside a transaction. */
export interface Measured extends Draft, Measure {
  /** The digest of the render that its producer answered. */
  input?: string;
  source?: Place;
  likeness?: string;
  changed?: number;
}

/** Which unit an object joins, and which call it answers. */
type Membership = Pick<Traits, 'lead' | 'answers'>;

/** Ids that rise lie side by side in their index, so a commit has fewer pages to write. */
function newId(position: number): string {
  return position.toString(36).padStart(4, '0') + randomUUID().slice(-12);
}

/**
 * Models reuse call ids, so a result belongs to the nearest step that still waits for its id.
 * Gemini's calls may have none: then the tool's name decides, and failing that the order.
 */
function findCall(
  before: Outline[],
  position: number,
  { tool_call_id: id, name }: Body,
): Membership | undefined {
  const answered = new Set<string>();
  for (let at = before.length - 1; at >= 0; at -= 1) {
    const caller = before[at]!;
    if (position - caller.position > RESULT_REACH) break;
    const { calls = [], answers, unfinished } = caller.traits;
    if (answers && !unfinished) answered.add(answers.join());
    const index = calls.findIndex(
      (call, each) =>
        !answered.has(`${caller.position},${each}`) &&
        (id && call.id ? call.id === id : name === undefined || call.name === name),
    );
    if (index >= 0 && position - leadOf(caller) <= RESULT_REACH)
      return { lead: leadOf(caller), answers: [caller.position, index] };
  }
  return undefined;
}

/** What goes on with a call that the provider runs joins that call's unit. */
function findAwaited(before: Outline[], position: number, ids: string[]): Membership | undefined {
  const wanted = new Set(ids);
  const caller = before.findLast(({ traits }) => traits.awaits?.some((id) => wanted.has(id)));
  return caller && position - leadOf(caller) <= RESULT_REACH ? { lead: leadOf(caller) } : undefined;
}

/** An AI SDK approval is a tool message that answers no call. */
function isApproval({ tool_call_id, native }: Body): boolean {
  return tool_call_id === undefined && native?.format === 'ai-sdk';
}

/** The items of a Responses step may be appended one by one. */
function continuesStep({ role, traits }: Outline, draft: Measured): boolean {
  if (role !== 'assistant' || traits.format !== draft.traits.format) return false;
  return (
    traits.model === draft.settings.model &&
    Boolean(traits.calls ?? (traits.empty && traits.reasoning))
  );
}

async function refuseDuplicates(chain: ChainWriter, drafts: Draft[]): Promise<void> {
  const ids = drafts.flatMap(({ settings }) => settings.id ?? []);
  if (ids.length === 0) return;
  const seen = new Set((await chain.find(ids)).map(({ id }) => id));
  for (const id of ids) {
    if (seen.has(id)) {
      const message = `The chain already has an object "${id}". Give another id, or none. Nothing was added.`;
      throw new HintgateError('conflict', 'duplicate_id', message, { id });
    }
    seen.add(id);
  }
}

/** Puts the drafts after the head, each in its unit, and returns their ids. */
export async function placeAfterHead(chain: ChainWriter, drafts: Measured[]): Promise<string[]> {
  await refuseDuplicates(chain, drafts);
  const { length, revision } = chain.state;
  let { head, total, last_user } = chain.state;
  const objects: NewObject[] = [];
  let before: Outline[] = [];
  let loaded = 0;

  async function lookBack(count: number): Promise<void> {
    if (loaded >= count) return;
    before = [...(await chain.entries([[length - count, length - loaded]])), ...before];
    loaded = count;
  }

  async function membershipOf(draft: Measured, position: number): Promise<Membership | undefined> {
    const isItem = draft.role === 'assistant' && draft.traits.format === 'openai-responses';
    const { body, role } = draft;
    const isResult = role === 'tool' && !isApproval(body);
    const needs = isResult
      ? [body.tool_call_id ?? '']
      : role === 'user' || role === 'system'
        ? []
        : linksOf(body).needs;
    if (role !== 'tool' && !isItem && needs.length === 0) return undefined;
    await lookBack(isItem ? 1 : USUAL_REACH);
    const last = before.at(-1);
    const afterLast =
      last && position - leadOf(last) <= RESULT_REACH ? { lead: leadOf(last) } : undefined;
    if (last && isItem && continuesStep(last, draft)) return afterLast;
    for (const reach of needs.length > 0 ? [USUAL_REACH, RESULT_REACH] : []) {
      await lookBack(reach);
      const found =
        (isResult && findCall(before, position, body)) || findAwaited(before, position, needs);
      if (found) return found;
    }
    return role === 'tool' && !isResult && (last?.role === 'tool' || last?.traits.calls)
      ? afterLast
      : undefined;
  }

  const created_at = Date.now();
  const pace = new Pace();
  for (const draft of drafts) {
    if (pace.due) await pace.pause();
    const { role, body, tokens, source, likeness, changed } = draft;
    const position = length + objects.length;
    const {
      id = newId(position),
      status = 'active',
      audience,
      priority,
      metadata,
      model,
      origin,
    } = draft.settings;
    const input = draft.traits.reasoning && (draft.input ?? revision);
    const traits: Traits = {
      audience,
      priority,
      metadata,
      model,
      origin,
      input,
      likeness,
      changed,
    };
    Object.assign(traits, draft.traits, await membershipOf(draft, position));
    total += tokens;
    if (role === 'user' && !isNotice({ role, traits })) last_user = position;
    const outline = {
      id,
      parent_id: head,
      role,
      status,
      position,
      tokens,
      total,
      last_user,
      created_at,
      traits,
    };
    objects.push(
      status === 'deleted'
        ? { outline: tombstoneOf(outline), body: { content: '' } }
        : { outline, body, source },
    );
    before.push(outline);
    head = id;
  }
  await chain.append(objects);
  return objects.map(({ outline }) => outline.id);
}
