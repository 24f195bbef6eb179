import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { RankedSource } from '../selection';
import { COST, READING } from '../weights';
import { addToCover, type Candidate, type Candidates, type Cover, gainOver } from './candidates';
import { Chances } from './chances';
import { Reading, type Setting, unjoinedCost } from './reading';
import { Standings } from './standings';

const MOST_LEADING = 60;
const MOST_READINGS = 20;

export interface Verdict {
  /** The chance that the question needs each table, over all readings. */
  chances: Chances;
  /** The tables of the likeliest reading. */
  members: Candidate[];
  /** How well it explains each part of the question. */
  cover: Cover;
}

/** What a group of tables explains. Words that fit a table's surroundings speak for it too. */
interface Topic {
  cover: Cover;
  total: number;
}

function topicsOf(candidates: Candidates, wordiness: number): Map<Node[], Topic> {
  const topics = new Map<Node[], Topic>();
  for (const match of candidates.matches) {
    let topic = topics.get(match.node.group);
    if (!topic)
      topics.set(match.node.group, (topic = { cover: candidates.emptyCover(), total: 0 }));
    addToCover(match, topic.cover);
  }
  topics.forEach((topic, group) => {
    const { cover } = topic;
    const share = (READING.topic + READING.topicWhenLong * wordiness) * group.length ** -0.1;
    for (let part = 0; part < cover.length; part++) topic.total += cover[part]! *= share;
  });
  return topics;
}

/** The cost of a table from outside a reading's group. Many separate groups make it unlikelier. */
function farCostIn(sources: RankedSource[]): number {
  const tables = sumOf(sources.map(({ index }) => index.tables.length));
  const groups = sumOf(sources.map(({ index }) => index.graph.groups));
  return unjoinedCost(tables) + COST.perGroup * Math.log(1 + groups);
}

const sumOf = (numbers: number[]): number => numbers.reduce((sum, one) => sum + one, 0);

const promiseOf = (match: Candidate, topic: Topic): number =>
  match.prior + topic.total + gainOver(match, topic.cover) + READING.namedFirst * match.named;

function sharesOf(scores: number[], temperature: number): number[] {
  const top = Math.max(...scores);
  const odds = scores.map((score) => Math.exp((score - top) / temperature));
  const sum = sumOf(odds);
  return odds.map((odd) => odd / sum);
}

/** A reading from each leading table, but for those that an earlier reading took in. */
function readingsFromLeading(setting: Setting): Reading[] {
  const readings: Reading[] = [];
  const taken = new Set<Candidate>();
  for (const { candidate: first } of setting.standings.leading) {
    if (readings.length === MOST_READINGS) break;
    if (taken.has(first)) continue;
    const reading = new Reading(setting, [first]);
    readings.push(reading);
    for (const member of reading.added) taken.add(member);
  }
  return readings;
}

/** The tables of a reading's group that the question names, but that lay too far off to be members. */
function straysOf({ members, cover: explained }: Reading, leading: Candidate[]): Candidate[] {
  const { group } = members[0]!.node;
  const cover = [...explained];
  const strays: Candidate[] = [];
  for (const one of leading) {
    if (one.named < 1 || one.node.group !== group || gainOver(one, cover) < one.total / 2) continue;
    addToCover(one, cover);
    strays.push(one);
  }
  return strays;
}

/** Lets readings compete that start from the pinned tables, or else from the most promising ones. */
export function weigh(
  candidates: Candidates,
  wordiness: number,
  sources: RankedSource[],
  pinned: Candidate[],
): Verdict {
  const { matches, closest } = candidates;
  const topics = topicsOf(candidates, wordiness);
  const promiseIn = (match: Candidate): number => promiseOf(match, topics.get(match.node.group)!);
  const promising = best(matches, MOST_LEADING, promiseIn);
  const leading = promising.concat(
    [...closest]
      .filter((one) => one.total > 0 && !promising.includes(one))
      .sort((a, b) => matches.indexOf(a) - matches.indexOf(b)),
  );
  const standings = new Standings(candidates, leading);
  const setting = { candidates, standings, farCost: farCostIn(sources), wordiness };
  const readings =
    pinned.length > 0 ? [new Reading(setting, pinned)] : readingsFromLeading(setting);

  const scores = readings.map(({ score, cover, members }) => {
    const topic = topics.get(members[0]!.node.group);
    let explained = 0;
    for (let part = 0; part < cover.length; part++)
      explained += Math.max(cover[part]!, topic?.cover[part] ?? 0);
    return score + explained;
  });
  // High scores differ by more for the same reason.
  const scale = (Math.max(3, promiseIn(leading[0]!)) / 10) ** 0.4;
  const sure = sharesOf(scores, READING.temperature * scale);
  const misled = sharesOf(scores, READING.temperature * scale * READING.hotter);
  const chances = new Chances(candidates);
  for (const [at, reading] of readings.entries()) {
    const share = (1 - READING.misled) * sure[at]! + READING.misled * misled[at]!;
    reading.considered.forEach(({ candidate }, place) =>
      chances.add(candidate, share * reading.chances[place]!),
    );
  }

  const likeliest = readings[scores.indexOf(Math.max(...scores))]!;
  const strays = straysOf(likeliest, leading);
  for (const stray of strays) chances.raise(stray, READING.stray);
  return { chances, members: [...likeliest.members, ...strays], cover: likeliest.cover };
}
