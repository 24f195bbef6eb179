import { best } from './best';
import type { Candidate, Candidates, Cover } from './candidates';
import type { Evidence } from './evidence';
import type { Node } from './graph';
import { Reading, unjoinedCost } from './reading';
import type { RankedSource } from './selection';
import { COST, READING } from './weights';

const MOST_LEADING = 60;
const MOST_READINGS = 20;

/** What each group of tables explains. Words that fit a table's surroundings speak for it too. */
function shareTopics(matches: Candidate[], nothing: Cover, wordiness: number): void {
  const topics = new Map<Node[], Cover>();
  for (const match of matches) {
    const { group } = match.node;
    let topic = topics.get(group);
    if (!topic) topics.set(group, (topic = nothing.slice()));
    match.addTo(topic);
    match.topic = topic;
  }
  for (const [group, topic] of topics) {
    const share = (READING.topic + READING.topicWhenLong * wordiness) * group.length ** -0.1;
    for (let part = 0; part < topic.length; part++) topic[part]! *= share;
  }
}

/** The cost of a table from outside a reading's group. Many separate groups make it unlikelier. */
function farCostIn(sources: RankedSource[]): number {
  let tables = 0;
  let groups = 1;
  for (const { index } of sources) {
    tables += index.tables.length;
    groups += index.graph.groups;
  }
  return unjoinedCost(tables) + COST.perGroup * Math.log(groups);
}

function sumOf(cover: Cover, orBetter = cover): number {
  let sum = 0;
  for (let part = 0; part < cover.length; part++) sum += Math.max(cover[part]!, orBetter[part]!);
  return sum;
}

/** The most promising matches, best first, then any other that is the best for some clue. */
function leadingOf(matches: Candidate[]): Candidate[] {
  for (const match of matches) {
    const topic = match.topic!;
    match.promise =
      match.prior + sumOf(topic) + match.gainOver(topic) + READING.namedFirst * match.named;
  }
  const leading = best(matches, MOST_LEADING, ({ promise }) => promise);
  for (const match of matches) if (match.leading && !leading.includes(match)) leading.push(match);
  for (const match of leading) match.leading = true;
  return leading;
}

function sharesOf(scores: number[], temperature: number): number[] {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp((score - top) / temperature));
  const sum = sumOf(odds);
  return odds.map((odd) => odd / sum);
}

/** A reading's members, and any table of their group that the question names but that lay too far off. */
function withStrays({ members, cover }: Reading, leading: Candidate[]): Candidate[] {
  const { group } = members[0]!.node;
  const all = [...members];
  for (const stray of leading) {
    if (stray.named < 1 || stray.node.group !== group || stray.gainOver(cover) < stray.total / 2)
      continue;
    stray.chance = Math.max(stray.chance, READING.stray);
    stray.addTo(cover);
    all.push(stray);
  }
  return all;
}

/**
 * Gives each candidate the chance that the question needs it, as an average over readings that
 * start from the leading tables, or from the pinned ones. Returns the likeliest reading's tables.
 */
export function weigh(
  candidates: Candidates,
  evidence: Evidence,
  sources: RankedSource[],
  pinned: Candidate[],
): Candidate[] {
  const matches = candidates.all.filter(({ total }) => total > 0);
  const nothing: Cover = [];
  while (nothing.length < evidence.parts) nothing.push(0);
  const { wordiness } = evidence;
  shareTopics(matches, nothing, wordiness);
  const leading = leadingOf(matches);
  const setting = { candidates, leading, nothing, farCost: farCostIn(sources), wordiness };

  const readings: Reading[] = [];
  if (pinned.length > 0) readings.push(new Reading(setting, pinned));
  for (const first of pinned.length > 0 ? [] : leading)
    if (!first.read && readings.length < MOST_READINGS)
      readings.push(new Reading(setting, [first]));

  const scores = readings.map(
    ({ score, cover, members }) => score + sumOf(cover, members[0]!.topic),
  );
  // High scores differ by more for the same reason.
  const temperature = READING.temperature * (Math.max(3, leading[0]?.promise ?? 0) / 10) ** 0.4;
  const sure = sharesOf(scores, temperature);
  const misled = sharesOf(scores, temperature * READING.hotter);
  for (const [at, { near, chances }] of readings.entries()) {
    const share = (1 - READING.misled) * sure[at]! + READING.misled * misled[at]!;
    for (let place = 0; place < near.length; place++)
      near[place]!.chance += share * chances[place]!;
  }
  const likeliest = readings[scores.indexOf(Math.max(...scores))];
  return likeliest ? withStrays(likeliest, leading) : [];
}
