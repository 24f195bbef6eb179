import { isObject, type Body, type Entry, type ToolCall } from '@hintgate/protocol';
import { headOf } from '@hintgate/text/clip';
import { countTokens, headWithinTokensPaced } from '@hintgate/text/tokens';
import { plainCopy, portableContent, readableText } from '../formats/convert';
import { countAhead, measure } from '../measure';
import { argumentsText, contentParts, textPart, withContent } from '../parts';
import { isNotice } from '../units';
import { argumentsOf, failureOf, touchedBy } from './actions';
import { costOf, type Member, type Piece } from './pieces';
import type { Survey } from './survey';

/** A result or a call's arguments are worth a stub only above this many tokens. */
const BULKY_TOKENS = 100;
/** How much of a result's start a stub keeps. */
const STUB_CHARS = { result: 120, failure: 300 };
/** How much of a call's arguments a stub keeps. */
const KEPT = { wholeText: 240, textStart: 100, items: 3, fields: 16, depth: 3, characters: 1500 };
/** The end of a paste often holds the question, and the end of a log the outcome. */
const END_SHARE = 0.3;

/** A copy of an object with another body, priced as that. */
async function copyWith(entry: Entry, body: Body, { pace, target }: Survey): Promise<Member> {
  const { tokens, traits } = measure(entry.role, body, await countAhead(entry.role, body, pace));
  const copy = { ...entry, tokens, traits: { ...entry.traits, ...traits } };
  return { entry: copy, body, cap: costOf(copy, target) };
}

const tailOf = (text: string, length: number): string =>
  text.slice(headOf(text, Math.max(0, text.length - length)).length);

/** Cuts the middle out of an object's text. Escapes make the cost uneven, so it may take a few tries. */
export async function shortened(
  { entry, body }: Member,
  cap: number,
  survey: Survey,
): Promise<Member> {
  const text = readableText(body);
  const from = `shortened from ${entry.tokens} tokens`;
  const id = `id ${JSON.stringify(entry.id)}`;
  const chain = `chain_id ${JSON.stringify(survey.chain.state.name)}`;
  const cutTo = async (tokens: number, marker: string): Promise<Member> => {
    const { length } = tokens > 0 ? await headWithinTokensPaced(text, tokens, survey.pace) : '';
    const end = Math.floor(length * END_SHARE);
    const kept = `${headOf(text, length - end)}\n[… ${marker}]\n${tailOf(text, end)}`;
    return copyWith(entry, withContent(body, kept.trim().toWellFormed()), survey);
  };
  // Long names may leave no room for the fuller markers.
  let [marker, frame] = ['', 0];
  for (marker of [`${from}: chain_read ${chain}, ${id}`, `${from}: ${id}`, from]) {
    frame = (await cutTo(0, marker)).cap!;
    if (frame <= cap) break;
  }
  for (let tokens = cap - frame; ;) {
    const member = await cutTo(tokens, marker);
    const cost = member.cap!;
    if (cost <= cap || tokens <= 0) return member;
    tokens = Math.min(tokens - 1, Math.floor((tokens * (cap - frame)) / (cost - frame)));
  }
}

/** The piece of one message, with its text shortened to `cap` tokens if it is longer. */
export async function abridged(piece: Piece, cap: number, survey: Survey): Promise<Piece> {
  if (piece.cost <= cap) return piece;
  const [entry] = piece.unit;
  const [body] = (await survey.chain.bodies([entry])) as [Body];
  const plain = await copyWith(entry, plainCopy(body), survey);
  const copy = plain.cap! <= cap ? plain : await shortened({ entry, body }, cap, survey);
  return { unit: piece.unit, cost: copy.cap!, copies: [copy] };
}

const stubMarker = ({ id }: Entry, what: string): string =>
  `[… ${what} in id ${JSON.stringify(id)}]`;

/** The same shape, with long texts and lists cut. */
function clipped(value: unknown, marker: string, depth = 0): unknown {
  if (typeof value === 'string')
    return value.length > KEPT.wholeText ? `${headOf(value, KEPT.textStart)} ${marker}` : value;
  if (!Array.isArray(value) && !isObject(value)) return value;
  if (depth === KEPT.depth) return marker;
  const inner = (item: unknown): unknown => clipped(item, marker, depth + 1);
  if (Array.isArray(value))
    return [
      ...value.slice(0, KEPT.items).map(inner),
      ...(value.length > KEPT.items ? [marker] : []),
    ];
  const fields = Object.entries(value);
  return Object.fromEntries([
    ...fields.slice(0, KEPT.fields).map(([key, item]) => [key, inner(item)]),
    ...(fields.length > KEPT.fields ? [['…', marker]] : []),
  ]);
}

/** A stub still names each file that the call wrote to, even from the middle of a patch. */
function callStub(call: ToolCall, entry: Entry): ToolCall {
  const whole = argumentsText(call);
  if (countTokens(headOf(whole, KEPT.characters)) <= BULKY_TOKENS) return call;
  const given = argumentsOf(call);
  const marker = stubMarker(entry, 'the rest is');
  let stub = clipped(isObject(given) ? given : { arguments: given }, marker) as object;
  let text = JSON.stringify(stub);
  if (text.length > KEPT.characters) [stub, text] = [{ '…': marker }, ''];
  const lost = touchedBy(call).filter(
    ({ name, kind }) => kind !== 'mentioned' && !text.includes(name),
  );
  if (lost.length > 0) stub = { ...stub, '… also names': lost.map(({ name }) => name) };
  const isShorter = JSON.stringify(stub).length < whole.length;
  return isShorter ? { ...call, arguments: stub as ToolCall['arguments'] } : call;
}

/** A tool that the provider runs has its result inside the reply. */
const holdsBulkyResult = ({ role, traits }: Entry): boolean =>
  role === 'assistant' &&
  !traits.summarizes &&
  (traits.extras ?? 0) > BULKY_TOKENS &&
  traits.converted !== undefined;

function ownPartStubs(entry: Entry, body: Body): Body['content'] {
  return contentParts(body.content).flatMap((part) => {
    if (part.type !== 'native') return part;
    const own = { ...body, content: [part] };
    const text = readableText(own);
    if (text.length <= KEPT.wholeText) return portableContent(own);
    return textPart(`${headOf(text, STUB_CHARS.result)} ${stubMarker(entry, 'the rest is')}`);
  });
}

/** The same body if nothing in it is bulky. */
function bodyStub(entry: Entry, body: Body): Body {
  if (entry.role === 'assistant') {
    const tool_calls = body.tool_calls?.map((call) => callStub(call, entry));
    const isSame = body.tool_calls?.every((call, at) => call === tool_calls![at]) ?? true;
    if (holdsBulkyResult(entry)) return { ...body, tool_calls, content: ownPartStubs(entry, body) };
    return isSame && !body.reasoning ? body : { ...body, tool_calls };
  }
  if (entry.tokens + (entry.traits.extras ?? 0) <= BULKY_TOKENS) return body;
  const text = readableText(body);
  const start = headOf(text.trimStart(), STUB_CHARS[failureOf(body) ? 'failure' : 'result']);
  return { ...body, content: `${start} ${stubMarker(entry, `all ${entry.tokens} tokens are`)}` };
}

/**
 * A step or a notice with stubs for what is bulky, and without reasoning. A provider's own fields
 * tie the objects of a step to one another, so if one object changes, all of them lose theirs.
 */
export async function stubbed(piece: Piece, survey: Survey): Promise<Piece> {
  const { unit, cost } = piece;
  const [lead] = unit;
  const isPlain = unit.length === 1 && !lead.traits.calls && !lead.traits.reasoning;
  if (cost <= BULKY_TOKENS || (isPlain && !isNotice(lead) && !holdsBulkyResult(lead))) return piece;
  const bodies = await survey.chain.bodies(unit);
  const stubs = unit.map((entry, at) => bodyStub(entry, bodies[at]!));
  if (stubs.every((stub, at) => stub === bodies[at])) return piece;
  const copies: Member[] = [];
  for (const [at, entry] of unit.entries()) {
    const isApproval = entry.role === 'tool' && !entry.traits.answers;
    const body = plainCopy(stubs[at]!);
    if (isApproval) continue;
    const copy = await copyWith(entry, body, survey);
    copies.push({ ...copy, isStub: stubs[at] !== bodies[at] && copy.entry.tokens < entry.tokens });
  }
  const before = unit.reduce((total, entry) => total + costOf(entry, survey.target), 0);
  const after = copies.reduce((total, { cap }) => total + cap!, 0);
  return after < before ? { unit, cost: cost - before + after, copies } : piece;
}
