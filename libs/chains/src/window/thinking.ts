import { createHash } from 'node:crypto';
import type { Entry } from '@hintgate/protocol';
import { systemPlaces } from './adapt-system';
import type { Survey } from './survey';
import { isOwn, type Target } from './target';
import type { Member, Turn } from './turns';

/** Claude's thinking, in Anthropic's format or in the AI SDK's. */
function isBound({ entry, body }: Member): boolean {
  if (!body.reasoning) return false;
  if (entry.traits.format === 'anthropic') return true;
  return body.reasoning.some(({ native }) => JSON.stringify(native ?? '').includes('"anthropic"'));
}

/** An erased object keeps no revision. */
const changedAt = ({ status, traits }: Entry): number =>
  traits.changed ?? (status === 'deleted' ? Infinity : 0);

/**
 * For each position, the chain's revision since which the window before it has been the whole
 * chain before it. The list ends at the first object that was cut, filtered or shortened.
 */
function wholeSince(
  survey: Survey,
  members: Member[],
  contextAt: number,
  prompt: Turn[],
): number[] {
  const shown = new Set(
    members.filter(({ cap }) => cap === undefined).map(({ entry }) => entry.position),
  );
  const since = [0];
  for (let position = 0; position < contextAt; position += 1) {
    if (!shown.has(position) && (survey.reasons.get(position) ?? 'filter') === 'filter') break;
    since.push(Math.max(since[position]!, changedAt(survey.entries.get(position)!)));
  }
  // A later system message is moved to the front, and so changes the input of all before it.
  const system = prompt.at(-1);
  return since.fill(Infinity, 0, system?.kind === 'stored' ? system.members[0].entry.position : 0);
}

/**
 * Newer Claude models accept a thinking block only after the very input that it followed. Dropping
 * every block is always valid and a gap is not, so the blocks that the last one saw are replayed
 * with it, or none is. Marks the others, and returns the digest of this window.
 */
export async function bindThinking(
  turns: Turn[],
  survey: Survey,
  target: Target,
  contextAt: number,
): Promise<string> {
  const hash = createHash('sha256');
  const digest = (): string => hash.copy().digest('base64url').slice(0, 16);
  const members: Member[] = [];
  const thoughts: { member: Member; after: string }[] = [];
  const places = systemPlaces(turns, target.format);
  const prompt = [...places.keys()].filter((turn) => places.get(turn) !== 'inline');
  for (const turn of new Set([...prompt, ...turns])) {
    if (survey.pace.due) await survey.pace.pause();
    if (turn.kind !== 'stored') {
      hash.update(JSON.stringify(turn.text));
      continue;
    }
    for (const member of turn.members) {
      const { entry, cap } = member;
      if (target.format !== 'context' && isBound(member) && isOwn(entry, target))
        thoughts.push({ member, after: digest() });
      hash.update(`${entry.chain}.${entry.seq}.${entry.traits.changed}.${cap} `);
      members.push(member);
    }
  }
  const lastInput = thoughts.at(-1)?.member.entry.traits.input;
  if (lastInput === undefined) return `${digest()}.0`;

  const count =
    typeof lastInput === 'string' ? Number(lastInput.split('.')[1]) + 1 : thoughts.length;
  const wanted = thoughts.slice(-count);
  const since = wholeSince(survey, members, contextAt, prompt);
  const repeats = wanted.every(({ member: { entry }, after }, earlier) => {
    const { input = 0 } = entry.traits;
    if (typeof input === 'string') return input === `${after}.${earlier}`;
    return wanted.length === thoughts.length && (since[entry.position] ?? Infinity) <= input;
  });
  const replayed = repeats ? wanted.length : 0;
  for (const { member } of thoughts.slice(0, thoughts.length - replayed)) member.unbound = true;
  return `${digest()}.${replayed}`;
}
