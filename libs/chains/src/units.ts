import type { ChainReader, Entry, Outline, Range } from '@hintgate/protocol';

/** A message, or an assistant step with all its tool results. It is kept or dropped whole. */
export type Unit = [Entry, ...Entry[]];

/** A result further than this from its call is an orphan. */
export const RESULT_REACH = 1000;
/** Nearly every result is this close to its call, so this much is read first. */
export const USUAL_REACH = 16;

export const leadOf = ({ position, traits }: Outline): number => traits.lead ?? position;

/** It stands in a user's turn, but the agent's program wrote it. */
export const isNotice = ({ role, traits }: Pick<Outline, 'role' | 'traits'>): boolean =>
  role === 'user' && typeof traits.metadata?.notice === 'string';

/** A unit that began before these entries is left out. */
export function unitsOf(entries: Entry[]): Unit[] {
  const units = new Map<number, Unit>();
  for (const entry of entries) {
    const { lead } = entry.traits;
    if (lead === undefined) units.set(entry.position, [entry]);
    else units.get(lead)?.push(entry);
  }
  return [...units.values()];
}

export interface OpenCall {
  caller: Outline;
  index: number;
}

/** The calls that none of these objects answers, in order. */
export function openCalls(objects: Outline[]): OpenCall[] {
  if (!objects.some(({ traits }) => traits.calls)) return [];
  const answered = new Set(objects.map(({ traits }) => traits.answers?.join()));
  return objects.flatMap((caller) =>
    (caller.traits.calls ?? [])
      .map((_call, index) => ({ caller, index }))
      .filter(({ index }) => !answered.has(`${caller.position},${index}`)),
  );
}

function standsAlone({ role, traits }: Outline): boolean {
  const mayGrow =
    traits.calls || traits.awaits || (role === 'assistant' && traits.format === 'openai-responses');
  return traits.lead === undefined && !mayGrow;
}

const mayGoOn = (unit: Outline[]): boolean =>
  openCalls(unit).length > 0 || unit.some(({ traits }) => traits.awaits ?? traits.unfinished);

/** Joins the ranges that overlap. */
function mergeRanges(ranges: Range[]): Range[] {
  const merged: Range[] = [];
  for (const [from, to] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged;
}

/** The whole unit of each of these entries, oldest first. */
export async function unitsAround(chain: ChainReader, entries: Entry[]): Promise<Unit[]> {
  const units = new Map<number, Unit>();
  for (const entry of entries.filter(standsAlone)) units.set(entry.position, [entry]);
  let wanted = entries.filter((entry) => !standsAlone(entry));
  for (const reach of [USUAL_REACH, RESULT_REACH]) {
    if (wanted.length === 0) break;
    const leads = new Set(wanted.map(leadOf));
    const ranges = wanted.map((entry): Range => [leadOf(entry), entry.position + reach + 1]);
    for (const unit of unitsOf(await chain.entries(mergeRanges(ranges)))) {
      if (leads.has(unit[0].position)) units.set(unit[0].position, unit);
    }
    wanted = wanted.filter((entry) => mayGoOn(units.get(leadOf(entry)) ?? []));
  }
  return [...units.values()].sort((a, b) => a[0].position - b[0].position);
}
