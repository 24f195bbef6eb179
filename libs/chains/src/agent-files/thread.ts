import { type Body, type ProviderFormat, type Role } from '@hintgate/protocol';
import { readDrafts } from '../drafts';
import type { Settings } from '../formats/format';
import type { Wire } from '../formats/patch';

/** A context object as `chain.append` takes it. */
export type Imported = Body & Settings & { role: Role };

/** Objects that follow one another. `after` counts through all the runs before it, from 0. */
export interface Run {
  after: number | undefined;
  objects: Imported[];
}

/** One conversation of an agent's file. Its last run ends the current branch. */
export interface Thread {
  /** The id that the file gives it, where a file may hold several. */
  id?: string;
  /** It is a subagent's conversation, beside the main one. */
  isSidechain?: boolean;
  metadata: Wire;
  runs: Run[];
}

/** A stretch of a conversation that no branch divides. */
export interface Stretch {
  parent: Stretch | undefined;
  objects: Imported[];
}

/** A chain branches only after an object, so branches that share nothing are given this one. */
const ROOT: Imported = { role: 'system', content: '', status: 'hidden' };

/** Orders a tree so that each branch can be appended in one go, and the current one comes last. */
export function runsOf(stretches: Stretch[], current: Stretch | undefined): Run[] {
  const parents = new Set(stretches.map(({ parent }) => parent));
  const leaves = stretches.filter((stretch) => !parents.has(stretch) && stretch !== current);
  const ends = new Map<Stretch | undefined, number>([[undefined, -1]]);
  const runs: { after: number; objects: Imported[] }[] = [];
  let count = 0;
  for (const leaf of [...leaves, current]) {
    const path = new Set<Stretch>();
    let from = leaf;
    for (; from && !ends.has(from) && !path.has(from); from = from.parent) path.add(from);
    const run = { after: ends.get(from) ?? -1, objects: [] as Imported[] };
    for (const stretch of [...path].reverse()) {
      for (const object of stretch.objects) run.objects.push(object);
      ends.set(stretch, run.objects.length > 0 ? count + run.objects.length - 1 : run.after);
    }
    count += run.objects.length;
    if (run.objects.length > 0 || (leaf === current && run.after !== count - 1)) runs.push(run);
  }
  const [first, ...rest] = runs;
  if (!first) return [];
  const root = rest.some(({ after }) => after < 0) ? [ROOT] : [];
  return [
    { after: undefined, objects: [...root, ...first.objects] },
    ...rest.map(({ after, objects }) => ({ after: after + root.length, objects })),
  ];
}

export function unbranched(objects: Imported[]): Run[] {
  return objects.length > 0 ? [{ after: undefined, objects }] : [];
}

/** The objects from the root to the head. */
export function currentPath({ runs }: Thread): Imported[] {
  const paths: { path: Imported[]; length: number }[] = [];
  let path: Imported[] = [];
  for (const { after, objects } of runs) {
    const shared = after === undefined ? undefined : paths[after];
    const own = [...(shared?.path.slice(0, shared.length) ?? []), ...objects];
    objects.forEach((_object, at) =>
      paths.push({ path: own, length: (shared?.length ?? 0) + at + 1 }),
    );
    path = own;
  }
  return path;
}

/** A provider's messages as context objects that remember their format. */
export function objectsOf(format: ProviderFormat, messages: Wire[], model?: string): Imported[] {
  return Array.from(readDrafts(format, messages), ({ role, body }) => ({
    role,
    ...body,
    model: role === 'assistant' ? model : undefined,
  }));
}
