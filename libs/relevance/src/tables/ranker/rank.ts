import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { Evidence } from '../evidence/evidence';
import type { Question } from '../evidence/question';
import { spelledTables } from '../evidence/spelled-names';
import type { ChosenTable, RankedSource, SelectionRequest } from '../selection';
import { assess, bridgesOf, chancesOf } from './assess';
import { type Candidate, Candidates } from './candidates';
import { Chances } from './chances';

export interface RankedTable extends Pick<ChosenTable, 'chance' | 'score' | 'role' | 'spare'> {
  source: RankedSource;
  node: Node;
}

export interface Ranking {
  chosen: RankedTable[];
  /** The chance of each table that was weighed, whether it was chosen or not. */
  chances: Chances;
  /** Only vague evidence ties the question to these tables. */
  isVague?: boolean;
}

/**
 * The share of the best table's chance that a table needs to be chosen, or to come as a spare: a
 * missing table costs its caller a whole request, so a few weaker matches come too. With no rows to
 * go by, chances fall off more steeply.
 */
const USUAL = {
  withRows: { chosen: 0.2, spare: 0.07 },
  withoutRows: { chosen: 0.15, spare: 0.012 },
};
const MOST_SPARES = 3;
/** Someone who sets a limit wants it filled, but not with tables that have next to no chance. */
const THRESHOLD_WITH_LIMIT = 0.002;
/** A question whose best table gains less than this has only brushed against the catalogue. */
const LEAST_GAIN = 1.2;
const MOST_NEIGHBOURS = 6;
const NEIGHBOUR_CHANCE = 0.5;
/** A table that the question spells out comes first, and with at least this chance. */
const SPELLED_CHANCE = 0.5;
/** The shares of a deprecated table's chance that its replacement gets, and that it keeps. */
const DEPRECATED = { passedOn: 0.99, kept: 0.15 };

/** The tables next to the pinned ones: those queried with them, then declared keys, parents first. */
function neighboursOf(pinned: Candidate[], most: number, candidates: Candidates): Chances {
  const chances = new Chances(candidates);
  for (const { source, node } of pinned) {
    const parents = node.keys.map((key) => ({ to: key.parent, key }));
    for (const { to, key } of [...parents, ...node.edges.slice(0, most + pinned.length)]) {
      const doubts =
        2 * Number(key.inferred) +
        4 * Number(to.table.kind === 'view' || to.aside !== undefined) +
        Number(to === key.child && to.header !== node);
      chances.raise(candidates.of(source, to), NEIGHBOUR_CHANCE * (0.74 - 0.04 * doubts));
    }
    const uses = source.usage.uses(node.table.name);
    for (const [table, count] of source.usage.usedWith(node.table.name)) {
      const neighbour = candidates.named(source, table);
      if (neighbour) chances.raise(neighbour, NEIGHBOUR_CHANCE * (0.75 + (0.25 * count) / uses));
    }
  }
  return chances;
}

/** Gives a deprecated table's chance to those that replace it, and returns them. */
function replaceDeprecated(
  chances: Chances,
  askedFor: Candidate[],
  candidates: Candidates,
): Candidate[] {
  const deprecated = chances.tables
    .filter(({ node }) => node.table.deprecated)
    .map((old) => ({ old, chance: chances.of(old) }));
  return deprecated.flatMap(({ old, chance }) => {
    const { replacements } = old.node.table.deprecated!;
    const newer = replacements.flatMap((name) => candidates.named(old.source, name) ?? []);
    for (const one of newer) chances.raise(one, DEPRECATED.passedOn * chance);
    if (!askedFor.includes(old)) chances.set(old, DEPRECATED.kept * chance);
    return newer;
  });
}

/** Every table, those that are most used and likeliest to be asked about first. */
function overview(sources: RankedSource[], limit: number, candidates: Candidates): Ranking {
  const all = sources.flatMap((source) =>
    source.index.graph.nodes.map((node) => candidates.of(source, node)),
  );
  const allOdds = all.reduce((sum, { prior }) => sum + Math.exp(prior), 0);
  const chances = new Chances(candidates);
  for (const one of all) chances.set(one, Math.exp(one.prior) / allOdds);
  const top = chances.top;
  const chosen = best(all, limit, ({ prior }) => prior).map((one): RankedTable => {
    const chance = chances.of(one);
    const { source, node } = one;
    return { source, node, role: 'overview', chance, score: chance / top, spare: false };
  });
  return { chosen, chances };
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

function isVagueAlone(evidence: Evidence[]): boolean {
  const isFirm = ({ isVague, findings }: Evidence): boolean =>
    !isVague &&
    findings.some(({ pointers }) =>
      pointers.some(({ gain, least = 0 }) => gain > LEAST_GAIN || least > 0),
    );
  return evidence.some(({ isVague }) => isVague) && !evidence.some(isFirm);
}

/** Orders tables by the evidence. It changes nothing that it is given, so rankings may overlap. */
export function rank(
  request: SelectionRequest,
  question: Question,
  evidence: Evidence[],
  sources: RankedSource[],
): Ranking {
  const { limit = Infinity } = request;
  const usual =
    USUAL[sources.some(({ index }) => index.graph.hasRows) ? 'withRows' : 'withoutRows'];
  const threshold =
    request.threshold ?? (request.limit === undefined ? usual.chosen : THRESHOLD_WITH_LIMIT);
  const findings = evidence.flatMap((one) => one.findings);
  const candidates = new Candidates(question, findings, sources);
  const pinned = pinnedIn(request, sources, candidates);
  const leastGain =
    threshold > THRESHOLD_WITH_LIMIT && !evidence.some(({ isMatch }) => isMatch) ? LEAST_GAIN : 0;
  const spelled = spelledTables(question, sources).map(({ source, node }) =>
    candidates.of(source, node),
  );
  const matched = candidates.matches.some((one) => one.total > leastGain || spelled.includes(one));
  if (!matched && pinned.length === 0) return overview(sources, limit, candidates);

  const assessment = matched ? assess(question, candidates, sources, pinned) : undefined;
  const { likely, bridges } = assessment ?? {
    likely: pinned,
    bridges: bridgesOf(pinned, candidates),
  };
  const chances = assessment
    ? chancesOf(assessment, candidates, (first) => {
        for (const { revise } of evidence) revise?.(first, candidates, findings);
      })
    : neighboursOf(pinned, request.limit ?? MOST_NEIGHBOURS, candidates);
  const firstChance = Math.max(SPELLED_CHANCE, (99 * chances.top + 1) / 100);
  for (const candidate of spelled) chances.raise(candidate, firstChance);
  for (const candidate of pinned) chances.set(candidate, 1);
  if (!matched) for (const bridge of bridges.keys()) chances.set(bridge, 1);
  const replacements = replaceDeprecated(chances, [...pinned, ...spelled], candidates);

  const top = chances.top;
  const scoreOf = (one: Candidate): number => chances.of(one) / top;
  const isSpare = (one: Candidate): boolean => scoreOf(one) < threshold;
  const byDefault = pinned.length === 0 && (request.threshold ?? request.limit) === undefined;
  const least = byDefault ? usual.spare : threshold;
  const passing = chances.tables.filter(
    (one) => scoreOf(one) >= (one.total > 0 ? least : threshold) && !pinned.includes(one),
  );
  let room = limit - pinned.length;
  if (byDefault) room = passing.filter((one) => !isSpare(one)).length + MOST_SPARES;
  else if (request.limit === undefined && !matched) room = bridges.size + MOST_NEIGHBOURS;
  const roleOf = (one: Candidate): RankedTable['role'] => {
    if (pinned.includes(one)) return 'pinned';
    if (isSpare(one)) return 'neighbour';
    if (spelled.includes(one) || replacements.includes(one)) return 'match';
    if (bridges.has(one)) return 'bridge';
    if (!likely.includes(one)) return 'neighbour';
    return one.total > 0 ? 'match' : 'bridge';
  };
  const chosen = [...pinned.slice(0, limit), ...best(passing, room, scoreOf)].map((one) => ({
    source: one.source,
    node: one.node,
    role: roleOf(one),
    chance: chances.of(one),
    score: scoreOf(one),
    spare: isSpare(one),
  }));
  return { chosen, chances, isVague: spelled.length === 0 && isVagueAlone(evidence) };
}
