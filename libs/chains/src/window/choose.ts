import { groupBy } from '@hintgate/text/group-by';
import { mapPaced } from '../paced';
import { leadOf } from '../units';
import { firstThatFits, heldCut } from './cut';
import { byPosition, priorityOf, shrunk, totalCost, type Piece } from './pieces';
import type { Survey } from './survey';

/** With a question, this share of the room is kept for recent turns. */
const RECENT_SHARE = 0.25;
/** Once something must be cut, no older step takes more than this share of the room. */
const STEP_SHARE = 0.5;
const RECALL = { batch: 64, most: 4096, leastRoom: 16 };

/** What a choice is made within. */
export interface Bounds {
  /** Tokens for all that is not required. */
  room: number;
  /** The budget less the pinned objects. Unlike `room`, it is the same from turn to turn. */
  span: number;
  /** The share of `span` that a cut frees. */
  headroom: number;
  /** Positions that are relevant to the question, best first. */
  relevant: number[];
}

export interface Choice {
  pieces: Piece[];
  recalled: Piece[];
}

/** The pieces of each priority, highest first. */
function tiersOf(pieces: Piece[]): [number, Piece[]][] {
  const tiers = groupBy(pieces, priorityOf);
  // Recall runs with the usual priority, so that tier exists even if no recent piece has it.
  if (!tiers.has(0)) tiers.set(0, []);
  return [...tiers].sort(([a], [b]) => b - a);
}

/** Fills the room: the last step first, then by priority, and within one priority by recency. */
export async function choose(survey: Survey, required: Piece[], bounds: Bounds): Promise<Choice> {
  const { target, chain, pace } = survey;
  const chosen = new Map(required.map((piece) => [piece.unit, piece]));
  const recalled: Piece[] = [];
  let { room, span } = bounds;

  const isOpen = ({ unit }: Piece): boolean => !chosen.has(unit);
  const bounded = (piece: Piece): Piece =>
    shrunk(piece, Math.floor(bounds.span * STEP_SHARE), target);

  function take(piece: Piece): boolean {
    if (!isOpen(piece) || piece.cost > room) return false;
    chosen.set(piece.unit, piece);
    room -= piece.cost;
    return true;
  }

  /** Takes the latest pieces of a tier that fit the limit, and returns whether any was left out. */
  function takeRecent(tier: Piece[], limit: number, step: number): boolean {
    const open = tier.filter((piece) => isOpen(piece) && piece.cost <= span);
    const first = firstThatFits(open, limit);
    const held = heldCut(open, first, step);
    open.slice(held).forEach(take);
    // The headroom is for the turns to come, not for a lower priority.
    room -= totalCost(open.slice(first, held));
    return first > 0;
  }

  async function recall(): Promise<void> {
    const { relevant } = bounds;
    const end = Math.min(relevant.length, RECALL.most);
    for (let from = 0, taken = 0; from < end && room >= RECALL.leastRoom; from += RECALL.batch) {
      const positions = relevant.slice(from, from + RECALL.batch);
      const entries = await chain.entries(positions.map((position) => [position, position + 1]));
      const pieces = new Map(
        (await survey.around(entries)).map((piece) => [piece.unit[0].position, piece]),
      );
      const leads = new Map(entries.map((entry) => [entry.position, leadOf(entry)]));
      const offered = positions
        .flatMap((position) => pieces.get(leads.get(position)!) ?? [])
        .filter(isOpen);
      recalled.push(...offered.map(bounded).filter(take));
      if (offered.length > 0 && recalled.length === taken) break;
      taken = recalled.length;
    }
  }

  const { pieces } = survey;
  const last = pieces.at(-1);
  if (last) take(shrunk(last, room, target));
  for (const [priority, tier] of tiersOf(await mapPaced(pieces.filter(isOpen), pace, bounded))) {
    if (pace.due) await pace.pause();
    const recalls = priority === 0 && bounds.relevant.length > 0;
    const before = room;
    if (recalls) {
      takeRecent(tier, room * RECENT_SHARE, 0);
      await recall();
    }
    const cut = takeRecent(tier, room, recalls ? 0 : Math.floor(span * bounds.headroom));
    // What a cut leaves over changes with each turn, and so would whatever filled it.
    if (cut && (priority <= 0 || room < span * RECENT_SHARE)) break;
    if (priority > 0) span -= before - room;
  }
  if (pace.due) await pace.pause();
  return { pieces: [...chosen.values()].sort(byPosition), recalled: recalled.sort(byPosition) };
}
