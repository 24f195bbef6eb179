import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Database } from '@hintgate/engine/database/database';
import {
  importedFrom,
  importHistory,
  statisticsOf,
  type Imported,
  type SkipReason,
} from '@hintgate/engine/history/import';
import { oneLine } from '@hintgate/text/clip';
import type { DatabaseOptions, Outcome } from '../commands/database-command';
import { withDatabase } from './local';
import { readText } from './read-text';

type Options = DatabaseOptions & { scope: string };

const SKIPPED: Record<SkipReason, string> = {
  no_query: 'not a query that only reads',
  unknown_tables: 'reads no table, or what this database does not show',
  incomplete: 'cut short or too long',
  not_compiling: 'does not compile on this database',
  known: 'in the history already',
  no_room: 'rarer than the rest, in a history that is full',
};

/** A file stands for itself, and a folder for the .sql files at any depth of it. */
async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [path];
  const members = await readdir(path, { recursive: true, withFileTypes: true });
  return members
    .filter((member) => /^[^.].*\.sql$/i.test(member.name) && !member.isDirectory())
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort();
}

async function statementsAt(paths: string[], database: Database): Promise<Imported[]> {
  const found: Imported[][] = [];
  for (const path of paths)
    for (const file of await filesAt(path))
      found.push(importedFrom(await readText(file), database));
  return found.flat();
}

export function importQueries(
  options: Options & { keepLiterals?: boolean },
  paths: string[],
): Promise<Outcome> {
  return withDatabase(options, async ({ database }) => {
    const { statements, note } =
      paths.length > 0
        ? { statements: await statementsAt(paths, database), note: undefined }
        : await statisticsOf(database);
    const { imported, skipped } = await importHistory(
      database,
      options,
      statements,
      options.keepLiterals,
    );
    const lines = [
      `Read ${statements.length} statements, and added ${imported} distinct queries to the scope "${options.scope}" of ${database.name}.`,
      ...[...skipped].map(([reason, count]) => `Left out ${count}: ${SKIPPED[reason]}.`),
      ...(note ? [note] : []),
    ];
    return { text: lines.join('\n'), failed: imported === 0 && !skipped.has('known') };
  });
}

export const list = (options: Options & { json?: boolean }): Promise<Outcome> =>
  withDatabase(options, async ({ call }) => {
    const { entries } = await call('history.list', { scope_id: options.scope, limit: 5000 });
    if (options.json) return { text: JSON.stringify(entries, null, 2) };
    const lines = entries.map(
      ({ id, count, query, question }) =>
        `${id}\t×${count}\t${oneLine(query)}${question ? `\t${oneLine(question)}` : ''}`,
    );
    return { text: lines.join('\n') || `The scope "${options.scope}" has no history.` };
  });

export const verify = (options: Options & { question?: string }, id: string): Promise<Outcome> =>
  withDatabase(options, async ({ call }) => {
    const { entries } = await call('history.verify', {
      scope_id: options.scope,
      id,
      question: options.question,
    });
    return {
      text: entries
        .map((entry) => `Stored as ${entry.id}, the verified query for: ${entry.subject}`)
        .join('\n'),
    };
  });

export const remove = (options: Options & { all?: boolean }, ids: string[]): Promise<Outcome> =>
  withDatabase(options, async ({ call }) => {
    const which = { ids: ids.length > 0 ? ids : undefined, all: options.all };
    const { deleted } = await call('history.delete', { scope_id: options.scope, ...which });
    const absent = new Set(ids).size - deleted;
    return {
      text: `Deleted ${deleted}.${absent > 0 ? ` ${absent} of the ids are not in this scope's history.` : ''}`,
      failed: absent > 0,
    };
  });
