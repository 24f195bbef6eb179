import {
  Deadline,
  DEFAULTS,
  messageOf,
  Span,
  type Dispatcher,
  type JsonObject,
  type Logger,
  type Operation,
  type Operations,
  type Output,
  type SourceInfo,
} from '@hintgate/protocol';
import { indexOnce } from '@hintgate/runtime/search';
import { groupBy } from '@hintgate/text/group-by';
import type { Diagnosis } from './diagnosis';
import { DATABASE_REMEDY, withLink } from './links';

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

type RunStep = <Op extends Operation>(
  op: Op,
  input: Operations[Op]['input'],
) => Promise<Output<Op>>;
type Verdict = Omit<Diagnosis, 'subject'>;

/** The source's own timeout should end a step first, since its message says more. */
const MARGIN_MS = 2000;
const FOLDER_WAIT_MS = 30_000;
/** Of those that are unread for one reason. */
const FILES_NAMED = 20;

export interface Surroundings {
  dataDir: string;
  log: Logger;
}

async function checkTables(run: RunStep): Promise<Verdict> {
  const { tables } = await run('catalogue', null);
  const found = counted(tables.length, 'table');
  try {
    await run('query', { sql: 'SELECT 1', maxRows: 1 });
  } catch (error) {
    return { status: 'fail', message: `${found}, but callers' SQL fails. ${messageOf(error)}` };
  }
  const faults = tables.filter(({ unreadable }) => unreadable).map(({ comment }) => comment);
  if (faults.length > 0) return { status: 'warn', message: `${found}. ${faults.join(' ')}` };
  if (tables.length > 0) return { status: 'ok', message: `${found}; callers' SQL is allowed` };
  const remedy = 'Check the path or url, the privileges of its role, and "include" and "hide".';
  return { status: 'warn', message: `It shows no tables. ${remedy}` };
}

async function checkDatabase(run: RunStep): Promise<Verdict> {
  const verdict = await checkTables(run);
  return withLink(verdict, (await run('review', null)).weakness, DATABASE_REMEDY);
}

async function checkFeed(run: RunStep): Promise<Verdict> {
  const entries = (await run('list', null))?.entries ?? [];
  if (entries.length > 0)
    return { status: 'ok', message: `${counted(entries.length, 'document')} to search` };
  return { status: 'warn', message: 'It has nothing to search. Check its path or sql.' };
}

/** Only reading a file shows whether it can be read. */
async function checkFolder(
  run: RunStep,
  { name, revision }: SourceInfo,
  { dataDir, log }: Surroundings,
): Promise<Verdict> {
  const { status, size, unread } = await indexOnce(
    { name, revision, list: (known) => run('list', known), read: (ids) => run('read', ids) },
    { dataDir, log, waitMs: FOLDER_WAIT_MS },
  );
  if (status.kind === 'down') throw status.error;
  const problems = [...groupBy(unread, ({ why }) => why).values()].flatMap((alike) => {
    const lines = alike
      .slice(0, FILES_NAMED)
      .map(
        ({ key, why, isPartly }) => `${isPartly ? 'Read in part' : 'Not read'}: ${key}: ${why}.`,
      );
    const more = alike.length - lines.length;
    return more > 0 ? [...lines, `The same goes for ${counted(more, 'more file')}.`] : lines;
  });
  if (status.kind === 'indexing') {
    const done = status.progress ? ` (${status.progress.text})` : '';
    problems.push(`Not all files are checked yet${done}. Run this again to go on.`);
  } else if (size === 0) problems.push('It has nothing to search. Check its path.');
  const readable = size - unread.filter(({ isPartly }) => !isPartly).length;
  return {
    status: problems.length > 0 ? 'warn' : 'ok',
    message: [`${counted(readable, 'document')} to search`, ...problems].join('\n'),
  };
}

async function checkHint(run: RunStep, { params, dependsOn }: SourceInfo): Promise<Verdict> {
  const required = Object.keys(params).filter((name) => params[name]?.required !== false);
  const needs = [...required.filter((name) => name !== 'question'), ...dependsOn];
  if (needs.length > 0) {
    await run('version', null);
    const message = `It was not called, since it needs ${needs.join(', ')}. Try it with "hintgate ask", --hint and --param.`;
    return { status: 'warn', message };
  }
  const given: JsonObject = required.length > 0 ? { question: 'test' } : {};
  await run('resolve', {
    params: given,
    context: {},
    tenant: DEFAULTS.tenant,
    scope: DEFAULTS.scope,
  });
  return { status: 'ok', message: 'it answers' };
}

const CHECKS = { database: checkDatabase, feed: checkFeed, hint: checkHint };

/** Reads from a source as a request would. */
export function probeSource(
  dispatcher: Dispatcher,
  info: SourceInfo,
  surroundings: Surroundings,
): Promise<Verdict> {
  const run: RunStep = (op, input) => {
    const deadline = new Deadline(info.timeoutMs + MARGIN_MS);
    const work = { deadline, span: new Span('doctor'), owner: DEFAULTS.tenant };
    return dispatcher
      .run({ source: info.name, revision: info.revision, op, input }, work)
      .finally(() => deadline.release());
  };
  return info.type === 'files'
    ? checkFolder(run, info, surroundings)
    : CHECKS[info.role](run, info);
}
