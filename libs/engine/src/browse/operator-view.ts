import { DEFAULTS, grantsOf, LOCAL_CALLER, type Caller, type SourceView } from '@hintgate/protocol';
import type { Database, OpenDatabase } from '../database/database';
import { mentionsHiddenData } from '../knowledge/hidden';
import { problemText } from '../knowledge/team-knowledge';

const FAULTS_LISTED = 200;

/** The config is shared by all tenants, so being the admin of one of them gives no right to it. */
const isOperator = (caller: Caller): boolean =>
  caller.tenant === DEFAULTS.tenant &&
  grantsOf(caller).some(
    ({ admin, sources, scopes }) => admin && sources.includes('*') && scopes.includes('*'),
  );

/**
 * What only whoever runs the gateway may know of a database. Without keys that person cannot be
 * told from the agents that `hide` is meant for, so there the hidden names are only counted.
 */
export function operatorView(
  caller: Caller,
  database: Database,
  { snapshot, knowledge }: OpenDatabase,
): Pick<SourceView, 'hidden' | 'knowledge_faults'> {
  // Agents are told this much too.
  const told = knowledge.failure ? [knowledge.failure.message] : [];
  if (!isOperator(caller)) return { knowledge_faults: told };
  const { catalogue } = snapshot.indexed;
  const mayName = caller !== LOCAL_CALLER;
  const names = (catalogue.hidden ?? []).map(([table = '', column]) => ({ table, column }));
  const columns = names.filter(({ column }) => column !== undefined).length;

  const mentionsHidden = mentionsHiddenData(catalogue, database.source.info);
  const { problems = [], hidden = [] } = knowledge.layers?.files.resolution ?? {};
  const withheld = hidden.map(({ entry }) => ({ entry, problem: 'It mentions hidden data.' }));
  const faults = [
    ...told,
    ...database.knowledgeFileFaults,
    ...[...problems, ...withheld]
      .slice(0, FAULTS_LISTED)
      .filter(({ entry }) => mayName || !mentionsHidden(entry))
      .map(problemText),
  ];
  return {
    hidden: { tables: names.length - columns, columns, names: mayName ? names : undefined },
    knowledge_faults: faults.filter((rule) => mayName || !mentionsHidden({ kind: 'rule', rule })),
  };
}
