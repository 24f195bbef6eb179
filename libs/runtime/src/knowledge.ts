import { pathFrom } from '@hintgate/connect/home';
import type { Engine } from '@hintgate/engine/engine';
import { problemText } from '@hintgate/engine/knowledge/team-knowledge';
import { FollowedFiles } from '@hintgate/knowledge/followed-files';
import type { Logger, SourceInfo } from '@hintgate/protocol';
import type { Store } from '@hintgate/store/connection';
import { acceptedByTenant, acceptedSets } from '@hintgate/store/knowledge/knowledge-store';

/** A database's knowledge files, if it has any. Each gateway reads them, and no worker does. */
export function knowledgeFilesOf(
  { name: source, knowledge = [] }: SourceInfo,
  folder: string,
  log: Logger,
): FollowedFiles | undefined {
  if (knowledge.length === 0) return undefined;
  return new FollowedFiles(
    knowledge.map((path) => pathFrom(folder, path)),
    (fault) => log.warn({ source, reason: 'bad_knowledge' }, fault),
  );
}

/** What `doctor` says of one database's knowledge. */
export interface KnowledgeAudit {
  entries: number;
  /** Files that cannot be read. */
  faults: string[];
  /** Entries that are not served. */
  problems: string[];
}

/** Undefined for a source that has no knowledge. It rejects if the database cannot be read. */
export async function auditKnowledge(
  source: SourceInfo,
  { engine, store, folder, log }: { engine: Engine; store: Store; folder: string; log: Logger },
): Promise<KnowledgeAudit | undefined> {
  const files = knowledgeFilesOf(source, folder, log);
  const written = (await files?.read())?.entries ?? [];
  const sets = [written, ...(await acceptedByTenant(store, source.identity))].filter(
    (set) => set.length > 0,
  );
  if (!files && sets.length === 0) return undefined;
  const problems: string[] = [];
  for (const set of sets)
    problems.push(...(await engine.knowledgeProblems(source.name, set)).map(problemText));
  return { entries: sets.flat().length, faults: files?.faults ?? [], problems };
}

/** Stored knowledge follows a database's path or address, so what a move has left behind is named. */
export async function strandedKnowledge(store: Store, sources: SourceInfo[]): Promise<string[]> {
  const stranded = (await acceptedSets(store)).filter(({ source }) =>
    sources.every(({ identity }) => identity !== source),
  );
  return stranded.map(
    ({ tenant, source, entries }) =>
      `The tenant ${tenant} has accepted entries (${entries}) for a database that this config does not name. If it has moved, "hintgate knowledge export --tenant=${tenant} --database=${source}" prints them as a file to list under its "knowledge".`,
  );
}
