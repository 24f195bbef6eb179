import type { Entry, ProviderFormat } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import type { Message } from '../formats/format';
import { FORMATS } from '../formats/formats';
import { isCall, isReasoning, textPart, type CallPart, type Part } from '../parts';
import { adaptParts, adaptSpeaker, type Report } from './adapt-parts';
import { isOwn, type Target } from './target';
import { MISSING_RESULT, type Member, type Repair, type Turn } from './turns';

/** What Gemini accepts in place of a signature, for calls that it did not make. */
const NO_SIGNATURE = 'skip_thought_signature_validator';
const NEEDS_SIGNATURES = /gemini-([3-9]|\d\d)/i;

/** A tool call of the step that is being adapted, and its result once that is known. */
interface StepCall {
  part: CallPart;
  caller: Entry;
  result?: Message;
}

/** Turns a window's objects into messages that one provider accepts, and reports each change. */
export async function adapt(
  turns: Turn[],
  target: Target & { format: ProviderFormat },
  repairs: Repair[],
  pace: Pace,
): Promise<Message[]> {
  const { format } = target;
  const { callIds } = FORMATS[format];
  const usedIds = new Set<string>();
  const messages: Message[] = [];
  let previous: Entry | undefined;

  const reportOn =
    ({ id }: Entry): Report =>
    (kind, message) =>
      repairs.push({ id, kind, message });

  function messageOf(member: Member): Message {
    const { entry, body } = member;
    const own = isOwn(entry, target);
    const { shape, patch, joins } = own ? (body.native ?? {}) : ({} as Partial<Message>);
    const asGiven = own && previous?.id === entry.parent_id && previous.traits.format === format;
    previous = entry;
    const parts = adaptParts(member, format, own, reportOn(entry));
    return {
      role: entry.role,
      parts,
      name: format === 'openai' ? adaptSpeaker(member, target, reportOn(entry)) : undefined,
      is_error: body.is_error,
      shape,
      patch,
      joins: !asGiven || joins,
    };
  }

  /** A new id depends on the call's place alone, so it is the same in the next window. */
  function identify({ part, caller }: StepCall, index: number): void {
    const { id } = part;
    const valid =
      id !== undefined &&
      (callIds.valid.test(id) || (format === 'ai-sdk' && isOwn(caller, target)));
    if (id === undefined ? !callIds.optional : !valid || usedIds.has(id)) {
      part.id = `call_${caller.position}_${index}`;
      while (usedIds.has(part.id)) part.id += 'x';
      reportOn(caller)('call_id', `A call was given the id "${part.id}", as this format needs.`);
    }
    if (part.id !== undefined) usedIds.add(part.id);
  }

  function sign({ part, caller }: StepCall): void {
    if (JSON.stringify(part.native ?? '').match(/thought_?signature/i)) return;
    if (isOwn(caller, target) && !NEEDS_SIGNATURES.test(target.model ?? '')) return;
    part.native = [...(part.native ?? []), [['thoughtSignature'], NO_SIGNATURE]];
    reportOn(caller)('signature', 'A call that has no signature was marked as such.');
  }

  /** In the Responses API, reasoning needs the item that followed it. */
  function withoutLoneReasoning(parts: Part[], lead: Entry): Part[] {
    const end = parts.findLastIndex((part) => !isReasoning(part)) + 1;
    if (format !== 'openai-responses' || end === parts.length) return parts;
    reportOn(lead)('reasoning_dropped', 'Its reasoning was left out: nothing followed it.');
    return parts.slice(0, end);
  }

  function resultOf(member: Member, call: StepCall | undefined): Message {
    const message = messageOf(member);
    if (!call) return message;
    const own = isOwn(member.entry, target);
    if (message.parts.length === 0 && !own) {
      message.parts = [textPart('(empty)')];
      reportOn(member.entry)('empty_result', 'An empty result was written as "(empty)".');
    }
    const idless = own && callIds.optional && member.body.tool_call_id === undefined;
    return (call.result = answering(call, message, idless));
  }

  function answering({ part }: StepCall, message: Message, idless = false): Message {
    return {
      ...message,
      tool_call_id: idless ? undefined : part.id,
      name: format === 'openai' ? message.name : part.name,
    };
  }

  function addStep(members: Member[], isLast: boolean): void {
    const speakers = members.filter(({ entry }) => entry.role !== 'tool');
    const said = speakers.map(messageOf);
    const callsBy = new Map(
      speakers.map(({ entry: caller }, at): [number, StepCall[]] => [
        caller.position,
        said[at]!.parts.filter(isCall).map((part) => ({ part, caller })),
      ]),
    );
    const calls = [...callsBy.values()].flat();
    if (callIds.uniqueIn === 'step') usedIds.clear();
    calls.forEach(identify);
    if (format === 'gemini' && calls[0]) sign(calls[0]);
    const parts = withoutLoneReasoning(
      said.flatMap((message) => message.parts),
      members[0]!.entry,
    );
    messages.push({ ...said[0]!, parts });

    const results = members
      .filter(({ entry }) => entry.role === 'tool')
      .map((member) => {
        const [position = -1, index = 0] = member.entry.traits.answers ?? [];
        return resultOf(member, callsBy.get(position)?.[index]);
      });
    // The AI SDK runs the last step's calls itself once they are approved.
    const approved =
      format === 'ai-sdk' &&
      isLast &&
      results.some(({ tool_call_id }) => tool_call_id === undefined);
    const missing = approved ? [] : calls.filter(({ result }) => !result);
    for (const call of missing) {
      call.result = answering(call, {
        role: 'tool',
        parts: [textPart(MISSING_RESULT)],
        is_error: true,
        joins: true,
      });
      results.push(call.result);
    }
    // Without ids, Gemini pairs calls and results by their order.
    const inCallOrder =
      format === 'gemini' &&
      (missing.length > 0 || members.some(({ entry }) => !isOwn(entry, target)));
    messages.push(...(inCallOrder ? calls.map(({ result }) => result!) : results));
  }

  let hasSpoken = false;
  for (const turn of turns) {
    if (pace.due) await pace.pause();
    if (turn.kind === 'stored') {
      const { entry } = turn.members[0];
      if (entry.role === 'system' && hasSpoken && FORMATS[format].fields.system) {
        const message = 'This format keeps the system prompt apart, so it was moved there.';
        reportOn(entry)('moved_system', message);
      }
      addStep(turn.members, turn === turns.at(-1));
    } else {
      messages.push({ role: 'user', parts: [textPart(turn.text)], joins: true });
      previous = undefined;
    }
    hasSpoken ||= messages.at(-1)?.role !== 'system';
  }
  return messages;
}
