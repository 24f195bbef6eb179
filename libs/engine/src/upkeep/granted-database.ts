import {
  grantsOf,
  HintgateError,
  invalidParams,
  isGranted,
  matchesAny,
  mayReview,
  type Call,
  type Grant,
  type KnowledgeKey,
} from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { didYouMean } from '@hintgate/text/nearest';
import type { Database } from '../database/database';

/** One database, and what a caller may do with what is stored about it. */
export interface GrantedDatabase {
  database: Database;
  key: KnowledgeKey;
  isReviewer: boolean;
  mayReadScope: (scope: string) => boolean;
}

/** Finds the database that a call names. One grant must both hold it and pass `permits`. */
export type DatabaseFinder = (
  source: string | undefined,
  call: Call,
  permits?: (grant: Grant) => boolean,
) => GrantedDatabase;

export const mayWrite = ({ documents }: Grant): boolean => documents === 'write';

/** The database with this name or, given none, the only one. */
export function databaseNamed<Named extends { name: string }>(
  databases: readonly Named[],
  source: string | undefined,
): Named {
  const named = databases.filter(({ name }) => name === (source ?? name));
  if (named.length === 1) return named[0]!;
  const names = databases.map(({ name }) => name);
  const choice =
    names.length > 0
      ? `The databases are ${clip(names.join(', '), 500)}.`
      : 'No database is available.';
  const message =
    source === undefined
      ? `Name a database as "source". ${choice}`
      : `There is no database "${source}".${didYouMean(source, names)} ${choice}`;
  throw invalidParams(source === undefined ? 'source_required' : 'unknown_source', message, {
    param: 'source',
  });
}

export function databaseFinder(databases: () => readonly Database[]): DatabaseFinder {
  return (source, { caller, facts }, permits = () => true) => {
    const granted = databases().filter(({ source: { info } }) => isGranted(caller.sources, info));
    const database = databaseNamed(granted, source);
    const { info } = database.source;
    facts.sources = [info.name];
    const grants = grantsOf(caller).filter(({ sources }) => isGranted(sources, info));
    if (!grants.some(permits))
      throw new HintgateError(
        'forbidden',
        'not_permitted',
        `No one grant of this caller allows that on "${info.name}".`,
      );
    return {
      database,
      key: { tenant: caller.tenant, source: info.identity },
      isReviewer: grants.some(mayReview),
      mayReadScope: (scope) => grants.some(({ scopes }) => matchesAny(scopes, scope)),
    };
  };
}
