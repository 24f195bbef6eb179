import type { Candidate, Candidates, Cover } from './candidates';
import type { Node } from './graph';
import { Reading } from './reading';
import { WEIGHTS } from './weights';

const MOST_LEADING = 60;
const MOST_READINGS = 20;

/** The `count` items of highest value, highest first. */
export function best<T>(items: T[], count: number, valueOf: (item: T) => number): T[] {
  const kept: T[] = [];
  if (items.length <= count) return items.toSorted((a, b) => valueOf(b) - valueOf(a));
  for (const item of items) {
    const value = valueOf(item);
    if (kept.length === count && value <= valueOf(kept[count - 1]!)) continue;
    let at = Math.min(kept.length, count - 1);
    for (; at > 0 && valueOf(kept[at - 1]!) < value; at--) kept[at] = kept[at - 1]!;
    kept[at] = item;
  }
  return kept;
}

/** What each group of tables explains. Words that fit a table's surroundings speak for it too. */
function topicsOf(matches: Candidate[], nothing: Cover): Map<Node[], Cover> {
  const topics = new Map<Node[], Cover>();
  for (const match of matches) {
    const { group } = match.node;
    let topic = topics.get(group);
    if (!topic) topics.set(group, (topic = nothing.slice()));
    match.addTo(topic);
  }
  for (const [group, topic] of topics) {
    const share = WEIGHTS.topic * group.length ** -WEIGHTS.topicSize;
    for (let part = 0; part < topic.length; part++) topic[part]! *= share;
  }
  return topics;
}

function sumOf(cover: Cover, topic = cover): number {
  let sum = 0;
  for (let part = 0; part < cover.length; part++) sum += Math.max(cover[part]!, topic[part]!);
  return sum;
}

/**
 * Gives each candidate the chance that the question needs it, as an average over readings that
 * start from the most promising tables, or from the pinned ones. Returns the likeliest reading.
 */
export function weigh(
  candidates: Candidates,
  parts: number,
  tableCount: number,
  pinned: Candidate[],
): Candidate[] {
  const matches = candidates.all.filter(({ total }) => total > 0);
  const nothing: Cover = [];
  while (nothing.length < parts) nothing.push(0);
  const topics = topicsOf(matches, nothing);
  for (const match of matches) {
    const topic = topics.get(match.node.group)!;
    match.promise =
      match.prior + sumOf(topic) + match.gainOver(topic) + WEIGHTS.anchorNamed * match.named;
  }
  const leading = best(matches, MOST_LEADING, ({ promise }) => promise);
  for (const candidate of leading) candidate.leading = true;
  const scale = Math.max(3, leading[0]?.promise ?? 0) / 10;
  const field = {
    candidates,
    leading,
    nothing,
    slope: WEIGHTS.slope * scale ** -WEIGHTS.slopePower,
    farCost: WEIGHTS.far + WEIGHTS.farSize * Math.log(tableCount),
  };

  const readings: {
    score: number;
    members: Candidate[];
    tables: Candidate[];
    chances: number[];
  }[] = [];
  for (const first of pinned.length > 0 ? [pinned] : leading.map((anchor) => [anchor])) {
    if (first[0]!.read || readings.length === MOST_READINGS) continue;
    const reading: Reading = new Reading(readings.length, field, first);
    const score = reading.score + sumOf(reading.cover, topics.get(first[0]!.node.group));
    const { tables, chances } = reading.chances();
    readings.push({ score, members: reading.members, tables, chances });
  }
  const [likeliest] = best(readings, 1, ({ score }) => score);
  if (!likeliest) return [];
  const sharesAt = (temperature: number): number[] => {
    const odds = readings.map(({ score }) => Math.exp((score - likeliest.score) / temperature));
    const sum = sumOf(odds);
    return odds.map((odd) => odd / sum);
  };
  const temperature = WEIGHTS.temperature * scale ** WEIGHTS.temperaturePower;
  const [sure, unsure] = [sharesAt(temperature), sharesAt(temperature * WEIGHTS.hot)];
  for (const [at, { tables, chances }] of readings.entries()) {
    const share = (1 - WEIGHTS.doubt) * sure[at]! + WEIGHTS.doubt * unsure[at]!;
    for (let place = 0; place < tables.length; place++)
      tables[place]!.chance += chances[place]! * share;
  }
  return likeliest.members;
}
