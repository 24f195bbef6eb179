import {
  DEFAULTS,
  entriesOf,
  invalidParams,
  mayReview,
  subjectOf,
  type Handlers,
  type knowledgeMethods,
  type ResultOf,
  type StoredEntry,
  type WritableKnowledgeStore,
} from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { mapPaced } from '@hintgate/text/pace';
import { mentionsHiddenData } from '../knowledge/hidden';
import type { Problem } from '../knowledge/layer';
import { mayWrite, type DatabaseFinder } from './granted-database';

const PROBLEMS_NAMED = 5;

type Listed = ResultOf<'knowledge.list'>['entries'][number];

const statusOf = ({ scope }: StoredEntry): Listed['status'] =>
  scope === null ? 'accepted' : 'proposed';

function refuseProblems(all: Problem[]): void {
  // To refuse an entry for a word in its prose would tell the caller that the word is hidden.
  const problems = all.filter(({ isHidden }) => !isHidden);
  if (problems.length === 0) return;
  const named = problems
    .slice(0, PROBLEMS_NAMED)
    .map(
      ({ entry, problem }) =>
        `The ${entry.kind} "${clip(oneLine(subjectOf(entry)), 120)}": ${oneLine(problem)}`,
    );
  const more =
    problems.length > named.length ? [`${problems.length - named.length} more have faults.`] : [];
  throw invalidParams('bad_knowledge', ['Nothing was stored.', ...named, ...more].join(' '));
}

function listed(stored: StoredEntry, isReviewer: boolean, problem: string | undefined): Listed {
  const { id, entry, scope, at, author, reviewer } = stored;
  return {
    id,
    status: statusOf(stored),
    ...entry,
    scope_id: scope ?? undefined,
    at: new Date(at).toISOString(),
    ...(isReviewer && { author, reviewer: reviewer ?? undefined }),
    problem,
  };
}

function absent(asked: string[], found: string[]): string[] {
  const known = new Set(found);
  return [...new Set(asked)].filter((id) => !known.has(id));
}

export function knowledgeHandlers(
  find: DatabaseFinder,
  store: WritableKnowledgeStore,
): Handlers<typeof knowledgeMethods> {
  return {
    async 'knowledge.put'({ source, scope_id, propose, ...file }, call) {
      const { caller, deadline } = call;
      const { database, key, isReviewer } = find(source, call, mayWrite);
      const entries = entriesOf(file);
      if (entries.length === 0)
        throw invalidParams(
          'nothing_to_store',
          'Give tables, joins, rules, terms or queries to store.',
        );
      refuseProblems(await deadline.race(database.knowledgeProblems(entries, deadline)));
      const scope = isReviewer && !propose ? null : scope_id;
      const stored = await store.put(key, scope, entries, { name: caller.name, deadline });
      return {
        entries: await mapPaced(stored, (one) => ({
          id: one.id,
          kind: one.entry.kind,
          subject: subjectOf(one.entry),
          status: statusOf(one),
        })),
      };
    },

    async 'knowledge.list'({ source, scope_id, status, limit, cursor }, call) {
      const { database, key, isReviewer, mayReadScope } = find(source, call);
      const scope = scope_id ?? DEFAULTS.scope;
      const visible = (isReviewer && scope_id === undefined) || (mayReadScope(scope) && { scope });
      const filter = {
        accepted: status !== 'proposed',
        proposals: status !== 'accepted' && visible,
      };
      const page = await store.list(key, filter, Number(cursor ?? 0), limit);
      if (page.length === 0) return { entries: [] };
      const last = page.at(-1)!.position;
      const hasMore = (await store.list(key, filter, last, 1)).length > 0;

      const { catalogue } = await call.deadline.race(database.currentCatalogue());
      const isHidden = mentionsHiddenData(catalogue, database.source.info);
      const shown = (await mapPaced(page, (one) => (isHidden(one.entry) ? [] : [one]))).flat();
      const problems = await call.deadline.race(
        database.knowledgeProblems(
          shown.map(({ entry }) => entry),
          call.deadline,
        ),
      );
      const problemOf = new Map(problems.map(({ entry, problem }) => [entry, problem]));
      return {
        entries: shown.map((one) => listed(one, isReviewer, problemOf.get(one.entry))),
        cursor: hasMore ? String(last) : undefined,
      };
    },

    async 'knowledge.review'({ source, accept, reject }, call) {
      const { key } = find(source, call, mayReview);
      const both = accept.find((id) => reject.includes(id));
      if (both !== undefined || accept.length + reject.length === 0) {
        const message =
          'Give the ids of proposals as "accept" or as "reject", each in one of the two.';
        throw invalidParams('invalid_params', message);
      }
      const found = await store.review(
        key,
        { accept, reject },
        { name: call.caller.name, deadline: call.deadline },
      );
      return {
        accepted: found.accept.length,
        rejected: found.reject.length,
        missing: absent([...accept, ...reject], [...found.accept, ...found.reject]),
      };
    },

    async 'knowledge.delete'({ source, scope_id: scope, ids }, call) {
      const { key, isReviewer } = find(source, call, mayWrite);
      const filter = { accepted: isReviewer, proposals: isReviewer || { scope } };
      const deleted = await store.delete(key, filter, ids, call.deadline);
      return { deleted: deleted.length, missing: absent(ids, deleted) };
    },
  };
}
