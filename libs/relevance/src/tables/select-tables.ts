import { best } from './best';
import { type Candidate, Candidates } from './candidates';
import { Chosen } from './chosen';
import { gatherEvidence } from './evidence';
import { bridgesAmong, joinsAmong } from './joins';
import type { ChosenTable, RankedSource, Selection, SelectionRequest } from './selection';
import { weigh } from './weigh';

/** Someone who sets a limit wants it filled, but not with tables that have next to no chance. */
const THRESHOLD = { usual: 0.2, withLimit: 0.0001 };
/** A missing table costs its caller a whole request, so a few weaker matches come too. */
const SPARE = { threshold: 0.07, most: 3 };
/** A question whose best table gains less than this has only brushed against the catalogue. */
const LEAST_GAIN = 1.2;
const MOST_NEIGHBOURS = 6;
const MOST_BRIDGED = 24;
const NEIGHBOUR_CHANCE = 0.5;

function addBridges(
  members: Candidate[],
  sources: RankedSource[],
  candidates: Candidates,
): Set<Candidate> {
  const added = new Set<Candidate>();
  for (const source of members.length > 1 ? sources : []) {
    const nodes = members.filter((member) => member.source === source).map(({ node }) => node);
    for (const [node, served] of bridgesAmong(nodes.slice(0, MOST_BRIDGED), source)) {
      const bridge = candidates.of(source, node);
      bridge.chance = Math.max(bridge.chance, candidates.of(source, served).chance);
      added.add(bridge);
    }
  }
  return added;
}

const topChanceOf = ({ all }: Candidates): number =>
  all.reduce((most, { chance }) => Math.max(most, chance), 0);

/** The likeliest reading's tables, then the others of their group that are likely enough to be chosen. */
function withLikely(members: Candidate[], candidates: Candidates): Candidate[] {
  const least = THRESHOLD.usual * topChanceOf(candidates);
  const group = members[0]?.node.group;
  const likely = candidates.all.filter(
    (one) => one.chance >= least && one.node.group === group && !members.includes(one),
  );
  return [...members, ...likely];
}

/** The tables next to the pinned ones: those queried with them, then declared keys, parents first. */
function addNeighbours(pinned: Candidate[], most: number, candidates: Candidates): void {
  const raise = (neighbour: Candidate | undefined, chance: number): void => {
    if (neighbour) neighbour.chance = Math.max(neighbour.chance, NEIGHBOUR_CHANCE * chance);
  };
  for (const { source, node, uses } of pinned) {
    const parents = node.keys.map((key) => ({ to: key.parent, key }));
    for (const { to, key } of [...parents, ...node.edges.slice(0, most + pinned.length)]) {
      const doubts =
        2 * Number(key.inferred) +
        4 * Number(to.table.kind === 'view' || to.aside !== undefined) +
        Number(to === key.child);
      raise(candidates.of(source, to), 0.74 - 0.04 * doubts);
    }
    for (const [table, count] of source.usage.usedWith(node.table.name))
      raise(candidates.named(source, table), 0.75 + (0.25 * count) / uses);
  }
}

/** Every table, those that are most used and most joined first. */
function overview(sources: RankedSource[], limit: number): ChosenTable[] {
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
  return kept.map(
    ({ source, node, worth }) => new Chosen(source, node, 'overview', worth / kept[0]!.worth),
  );
}

function pinnedIn(
  { pinned }: SelectionRequest,
  sources: RankedSource[],
  candidates: Candidates,
): Candidate[] {
  const found = new Set<Candidate>();
  for (const pin of pinned) {
    const source = sources.find(({ name }) => name === pin.source);
    const candidate = source && candidates.named(source, pin.table);
    if (candidate) found.add(candidate);
  }
  return [...found];
}

function choose(
  request: SelectionRequest,
  sources: RankedSource[],
  candidates: Candidates,
): ChosenTable[] {
  const { question, limit = Infinity } = request;
  const threshold =
    request.threshold ?? (request.limit === undefined ? THRESHOLD.usual : THRESHOLD.withLimit);
  const pinned = pinnedIn(request, sources, candidates);
  const evidence = question ? gatherEvidence(question, sources, candidates) : undefined;
  const leastGain = threshold > THRESHOLD.withLimit ? LEAST_GAIN : 0;
  const matched = evidence && candidates.all.some(({ total }) => total > leastGain);
  if (!matched && pinned.length === 0) return overview(sources, limit);

  const members = matched ? weigh(candidates, evidence, sources, pinned) : pinned;
  for (const candidate of pinned) candidate.chance = 1;
  const byDefault = pinned.length === 0 && (request.threshold ?? request.limit) === undefined;
  const joined = byDefault ? withLikely(members, candidates) : members;
  const bridges = addBridges(joined, sources, candidates);
  if (!matched) addNeighbours(pinned, request.limit ?? MOST_NEIGHBOURS, candidates);

  const top = topChanceOf(candidates);
  const leastOfMatch = top * (byDefault ? SPARE.threshold : threshold);
  const isSpare = ({ chance }: Candidate): boolean => chance < threshold * top;
  const passing = candidates.all.filter(
    (one) =>
      (one.total > 0 ? one.chance >= leastOfMatch : one.chance > 0 && !isSpare(one)) &&
      !pinned.includes(one),
  );
  let room = limit - pinned.length;
  if (byDefault) room = passing.filter((one) => !isSpare(one)).length + SPARE.most;
  else if (request.limit === undefined && !matched) room = bridges.size + MOST_NEIGHBOURS;
  // Promise orders the matches that no reading came near.
  const others =
    room > 0 ? best(passing, room, ({ chance, promise }) => chance || -1 / (10 + promise)) : [];
  const roleOf = (one: Candidate): ChosenTable['role'] => {
    if (isSpare(one)) return 'neighbour';
    if (bridges.has(one) || (one.total === 0 && members.includes(one))) return 'bridge';
    return one.total > 0 ? 'match' : 'neighbour';
  };
  return [
    ...pinned
      .slice(0, limit)
      .map(({ source, node }) => new Chosen(source, node, 'pinned', 1, evidence)),
    ...others.map(
      (one) =>
        new Chosen(one.source, one.node, roleOf(one), one.chance / top, evidence, isSpare(one)),
    ),
  ];
}

/** One ranking of the tables of all the sources, and the joins among those chosen. */
export function selectTables(request: SelectionRequest, sources: RankedSource[]): Selection {
  const candidates = new Candidates();
  try {
    const tables = choose(request, sources, candidates);
    return { tables, joins: sources.flatMap((source) => joinsAmong(tables, source)) };
  } finally {
    candidates.release();
  }
}
