import type { Entry } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import type { Format, Message } from '../formats/format';
import { FORMATS } from '../formats/formats';
import { patched } from '../formats/patch';
import { isMistral } from '../formats/vendors';
import { isCall, isReasoning, textPart, type CallPart, type Part } from '../parts';
import { adaptParts, adaptSpeaker, type Report, type Surroundings } from './adapt-parts';
import { mediaTurn, mergeResults, takeMedia } from './adapt-results';
import { adaptSystem, systemPlaces } from './adapt-system';
import { takesLaterResults } from './steps';
import { isInFormat, isOwn, type ProviderTarget } from './target';
import { MISSING_RESULT, type Member, type Repair, type Turn } from './turns';

/** What Gemini accepts in place of a signature, for calls that it did not make. */
const NO_SIGNATURE = 'skip_thought_signature_validator';
const NEEDS_SIGNATURES = /gemini-([3-9]|\d\d)/i;
const MISTRAL_IDS: Format['callIds'] = { valid: /^[a-z\d]{9}$/i, uniqueIn: 'request' };

/** What a result repeats of its call. One that was shortened or replaced has lost it. */
const SHARED_FIELD = 'toolset_name';

/** A tool call of the step that is being adapted, and its result once that is known. */
interface StepCall {
  part: CallPart;
  caller: Entry;
  result?: Message;
}

/** Turns a window's objects into messages that one provider accepts, and reports each change. */
export async function adapt(
  turns: Turn[],
  target: ProviderTarget,
  repairs: Repair[],
  pace: Pace,
): Promise<Message[]> {
  const { format } = target;
  const callIds = isMistral(target.model) ? MISTRAL_IDS : FORMATS[format].callIds;
  const around: Surroundings = { target, started: new Set(), hasGap: false, hadReasoning: false };
  /** Each object's calls, by its position. */
  const callsBy = new Map<number, StepCall[]>();
  let seen = 0;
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
    const { shape, patch, joins, unfinished } = own
      ? (body.native ?? {})
      : ({} as Partial<Message>);
    const asGiven = own && previous?.id === entry.parent_id && previous.traits.format === format;
    previous = entry;
    around.hasGap ||= entry.position > seen || entry.traits.changed !== undefined;
    seen += 1;
    const parts = adaptParts(member, around, reportOn(entry));
    return {
      role: entry.role,
      parts,
      name: format === 'openai' ? adaptSpeaker(member, target, reportOn(entry)) : undefined,
      is_error: body.is_error,
      shape,
      patch,
      unfinished,
      joins: !asGiven || joins,
      isBesideResults: asGiven && joins,
    };
  }

  /** A new id depends on the call's place alone, so it is the same in the next window. */
  function identify({ part, caller }: StepCall, index: number): void {
    const { id } = part;
    const valid =
      id !== undefined &&
      (callIds.valid.test(id) ||
        (format === 'ai-sdk' && callIds !== MISTRAL_IDS && isInFormat(caller, target)));
    if (id === undefined ? !callIds.optional : !valid || usedIds.has(id)) {
      const idAt = (attempt: number): string =>
        callIds === MISTRAL_IDS
          ? caller.position.toString(36).padStart(6, '0') +
            (index + attempt).toString(36).padStart(3, '0')
          : `call_${caller.position}_${index}${'x'.repeat(attempt)}`;
      let attempt = 0;
      while (usedIds.has(idAt(attempt))) attempt += 1;
      part.id = idAt(attempt);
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

  /** Undefined if it went into an earlier result of its call, or lost the call that it was for. */
  function resultOf(member: Member, call: StepCall | undefined): Message | undefined {
    const message = messageOf(member);
    if (!call) {
      // It is an approval, or it answers a call that the provider runs.
      const { tool_call_id, name } = member.body;
      const isKept =
        tool_call_id === undefined
          ? message.parts[0]?.type === 'native'
          : around.started.has(tool_call_id);
      if (isKept) return { ...message, tool_call_id, name };
      if (tool_call_id !== undefined)
        reportOn(member.entry)('part_dropped', 'It was left out, as its call was.');
      return undefined;
    }
    const { result: earlier } = call;
    if (earlier && !takesLaterResults(call.caller, target)) {
      mergeResults(earlier, message);
      reportOn(member.entry)('merged_results', "It was joined to its call's earlier result.");
      return undefined;
    }
    if (earlier) earlier.unfinished = true;
    const own = isOwn(member.entry, target);
    if (message.parts.length === 0 && !own) {
      message.parts = [textPart('(empty)')];
      reportOn(member.entry)('empty_result', 'An empty result was written as "(empty)".');
    }
    if (!own && isInFormat(call.caller, target))
      message.patch = call.part.native?.filter(([[field]]) => field === SHARED_FIELD);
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
    around.hadReasoning = speakers.some(({ body }) => body.reasoning);
    const said = speakers.map(messageOf);
    const calls = speakers.flatMap(({ entry: caller }, at) => {
      const own = said[at]!.parts.filter(isCall).map((part): StepCall => ({ part, caller }));
      if (own.length > 0) callsBy.set(caller.position, own);
      return own;
    });
    if (callIds.uniqueIn === 'step') usedIds.clear();
    // OpenAI's older form of a call has no id.
    const isOlderForm = calls.length === 1 && patched({}, said[0]?.patch).function_call;
    if (!isOlderForm) calls.forEach(identify);
    if (format === 'gemini' && calls[0]) sign(calls[0]);
    const parts = withoutLoneReasoning(
      said.flatMap((message) => message.parts),
      members[0]!.entry,
    );
    if (said[0]) messages.push({ ...said[0], parts });

    const media: Parameters<typeof mediaTurn>[0] = [];
    const results = members
      .filter(({ entry }) => entry.role === 'tool')
      .flatMap((member) => {
        const { entry } = member;
        const [position = -1, index = 0] = entry.traits.answers ?? [];
        const call = callsBy.get(position)?.[index];
        const result = resultOf(member, call);
        const taken = call?.result
          ? takeMedia(call.result, isOwn(entry, target), target, reportOn(entry))
          : [];
        if (call && taken.length > 0) media.push({ name: call.part.name, parts: taken });
        return result ?? [];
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
    const ordered = inCallOrder
      ? new Set([...calls.map(({ result }) => result!), ...results])
      : results;
    messages.push(...ordered);
    if (media.length > 0) messages.push(mediaTurn(media, target));
  }

  const places = systemPlaces(turns, format);
  for (const turn of turns) {
    if (pace.due) await pace.pause();
    if (turn.kind === 'stored' && places.has(turn)) {
      const [member] = turn.members;
      const message = adaptSystem(
        messageOf(member),
        member,
        places.get(turn)!,
        format,
        reportOn(member.entry),
      );
      if (message) messages.push(message);
    } else if (turn.kind === 'stored') {
      addStep(turn.members, turn === turns.at(-1));
    } else {
      messages.push({ role: 'user', parts: [textPart(turn.text)], joins: true });
      previous = undefined;
    }
  }
  return messages;
}
