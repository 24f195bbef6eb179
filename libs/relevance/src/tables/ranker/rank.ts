import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { Finding } from '../evidence/evidence';
import type { Question } from '../evidence/question';
import type { ChosenTable, RankedSource, SelectionRequest } from '../selection';
import { type Candidate, Candidates } from './candidates';
import { bridgesAmong } from './joins';
import { type Verdict, weigh } from './weigh';

export interface RankedTable extends Pick<ChosenTable, 'score' | 'role' | 'spare'> {
  source: RankedSource;
  node: Node;
}

type Chances = Verdict['chances'];

/** Someone who sets a limit wants it filled, but not with tables that have next to no chance. */
const THRESHOLD = { usual: 0.2, withLimit: 0.0001 };
/** A missing table costs its caller a whole request, so a few weaker matches come too. */
const SPARE = { threshold: 0.07, most: 3 };
/** A question whose best table gains less than this has only brushed against the catalogue. */
const LEAST_GAIN = 1.2;
const MOST_NEIGHBOURS = 6;
const MOST_BRIDGED = 24;
const NEIGHBOUR_CHANCE = 0.5;

const topOf = (chances: Chances): number => Math.max(0, ...chances.values());

function raise(chances: Chances, candidate: Candidate, chance: number): void {
  chances.set(candidate, Math.max(chances.get(candidate) ?? 0, chance));
}

/** Gives each table that is needed to join the members the chance of the member that it serves. */
function addBridges(
  members: Candidate[],
  candidates: Candidates,
  chances: Chances,
): Set<Candidate> {
  const added = new Set<Candidate>();
  for (const source of new Set(members.map((member) => member.source))) {
    const nodes = members.filter((member) => member.source === source).map(({ node }) => node);
    for (const [node, served] of bridgesAmong(nodes.slice(0, MOST_BRIDGED), source)) {
      const bridge = candidates.of(source, node);
      raise(chances, bridge, chances.get(candidates.of(source, served)) ?? 0);
      added.add(bridge);
    }
  }
  return added;
}

/** The likeliest reading's tables, then the others of their group that are likely enough to be chosen. */
function withLikely({ members, chances }: Verdict, candidates: Candidates): Candidate[] {
  const least = THRESHOLD.usual * topOf(chances);
  const likely = candidates.all.filter(
    (one) => (chances.get(one) ?? 0) >= least && one.node.group === members[0]?.node.group,
  );
  return [...new Set([...members, ...likely])];
}

/** The tables next to the pinned ones: those queried with them, then declared keys, parents first. */
function addNeighbours(
  pinned: Candidate[],
  most: number,
  candidates: Candidates,
  chances: Chances,
): void {
  for (const { source, node } of pinned) {
    const parents = node.keys.map((key) => ({ to: key.parent, key }));
    for (const { to, key } of [...parents, ...node.edges.slice(0, most + pinned.length)]) {
      const doubts =
        2 * Number(key.inferred) +
        4 * Number(to.table.kind === 'view' || to.aside !== undefined) +
        Number(to === key.child);
      raise(chances, candidates.of(source, to), NEIGHBOUR_CHANCE * (0.74 - 0.04 * doubts));
    }
    const uses = source.usage.uses(node.table.name);
    for (const [table, count] of source.usage.usedWith(node.table.name)) {
      const neighbour = candidates.named(source, table);
      if (neighbour) raise(chances, neighbour, NEIGHBOUR_CHANCE * (0.75 + (0.25 * count) / uses));
    }
  }
}

/** Every table, those that are most used and most joined first. */
function overview(sources: RankedSource[], limit: number): RankedTable[] {
  const all = sources.flatMap((source) =>
    source.index.graph.nodes.map((node) => {
      const { name, columns } = node.table;
      const worth =
        1 +
        2 * Math.log1p(source.usage.uses(name)) +
        Math.log1p(node.edges.length) +
        0.2 * Math.log1p(columns.length);
      return { source, node, worth };
    }),
  );
  const kept = best(all, limit, ({ worth }) => worth);
  return kept.map(({ source, node, worth }) => ({
    source,
    node,
    role: 'overview',
    score: worth / kept[0]!.worth,
    spare: false,
  }));
}

function pinnedIn(
  { pinned }: SelectionRequest,
  sources: RankedSource[],
  candidates: Candidates,
): Candidate[] {
  const found = pinned.flatMap((pin) => {
    const source = sources.find(({ name }) => name === pin.source);
    return (source && candidates.named(source, pin.table)) ?? [];
  });
  return [...new Set(found)];
}

/** Orders tables by the findings. It changes nothing that it is given, so rankings may overlap. */
export function rank(
  request: SelectionRequest,
  question: Question,
  findings: Finding[],
  sources: RankedSource[],
): RankedTable[] {
  const { limit = Infinity } = request;
  const threshold =
    request.threshold ?? (request.limit === undefined ? THRESHOLD.usual : THRESHOLD.withLimit);
  const candidates = new Candidates(question, findings);
  const pinned = pinnedIn(request, sources, candidates);
  const leastGain = threshold > THRESHOLD.withLimit ? LEAST_GAIN : 0;
  const matched = candidates.matches.some(({ total }) => total > leastGain);
  if (!matched && pinned.length === 0) return overview(sources, limit);

  const verdict: Verdict = matched
    ? weigh(candidates, question.wordiness, sources, pinned)
    : { members: pinned, chances: new Map(), promises: new Map() };
  const { members, chances, promises } = verdict;
  for (const candidate of pinned) chances.set(candidate, 1);
  const byDefault = pinned.length === 0 && (request.threshold ?? request.limit) === undefined;
  const joined = byDefault ? withLikely(verdict, candidates) : members;
  const bridges = addBridges(joined, candidates, chances);
  if (!matched) addNeighbours(pinned, request.limit ?? MOST_NEIGHBOURS, candidates, chances);

  const top = topOf(chances);
  const scoreOf = (one: Candidate): number => (chances.get(one) ?? 0) / top;
  const isSpare = (one: Candidate): boolean => scoreOf(one) < threshold;
  const leastOfMatch = byDefault ? SPARE.threshold : threshold;
  const passing = candidates.all.filter(
    (one) =>
      (one.total > 0 ? scoreOf(one) >= leastOfMatch : scoreOf(one) > 0 && !isSpare(one)) &&
      !pinned.includes(one),
  );
  let room = limit - pinned.length;
  if (byDefault) room = passing.filter((one) => !isSpare(one)).length + SPARE.most;
  else if (request.limit === undefined && !matched) room = bridges.size + MOST_NEIGHBOURS;
  // Promise orders the matches that no reading came near.
  const others = best(passing, room, (one) => scoreOf(one) || -1 / (10 + (promises.get(one) ?? 0)));
  const roleOf = (one: Candidate): RankedTable['role'] => {
    if (pinned.includes(one)) return 'pinned';
    if (isSpare(one)) return 'neighbour';
    if (bridges.has(one) || (one.total === 0 && members.includes(one))) return 'bridge';
    return one.total > 0 ? 'match' : 'neighbour';
  };
  return [...pinned.slice(0, limit), ...others].map((one) => ({
    source: one.source,
    node: one.node,
    role: roleOf(one),
    score: scoreOf(one),
    spare: isSpare(one),
  }));
}
