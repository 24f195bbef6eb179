import { invalidParams, type ResultOf } from '@hintgate/protocol';
import { unwrapStatement } from '@hintgate/sql/unwrap';
import type { Prompt } from '@modelcontextprotocol/server';
import type { Arguments, Tool } from './tool';

/** The arguments of the flat form, which stands for one entry. */
export const ENTRY_ARGUMENTS = ['table', 'column', 'term', 'question', 'description', 'sql'];

const FORMS =
  'Give table (and column) with description; term with description or sql; or question with sql.';

/** The keys of a knowledge file that hold the one entry. */
function fileFor({
  table,
  column,
  term,
  question,
  description,
  sql: written,
}: Arguments): Arguments | undefined {
  const sql = typeof written === 'string' ? unwrapStatement(written) : written;
  if (term !== undefined) {
    const tables = table === undefined ? undefined : [table].flat();
    return (description ?? sql) === undefined
      ? undefined
      : { terms: [{ term, meaning: description, sql, tables }] };
  }
  if (sql !== undefined)
    return question === undefined ? undefined : { queries: [{ question, sql }] };
  if (typeof table !== 'string' || description === undefined) return undefined;
  if (column === undefined) return { tables: { [table]: { description } } };
  return typeof column === 'string'
    ? { tables: { [table]: { columns: { [column]: { description } } } } }
    : undefined;
}

function storedText({ entries }: ResultOf<'knowledge.put'>): string {
  const lines = entries.map(({ id, kind, status }) =>
    status === 'accepted'
      ? `The ${kind} ${id} is accepted already.`
      : `Proposed the ${kind} as ${id}.`,
  );
  const isWaiting = entries.some(({ status }) => status === 'proposed');
  return [
    ...lines,
    ...(isWaiting ? ['Until a person accepts it, only this scope sees it, as unverified.'] : []),
  ].join('\n');
}

/** What a model sends is a proposal, whatever its key may do. */
export const knowledgePropose: Tool = (args) => {
  const isFlat = ([name]: [string, unknown]): boolean => ENTRY_ARGUMENTS.includes(name);
  const flat = Object.entries(args).filter(
    (pair) => isFlat(pair) && pair[1] !== '' && pair[1] !== null,
  );
  const others = Object.fromEntries(Object.entries(args).filter((pair) => !isFlat(pair)));
  const file = flat.length > 0 ? fileFor(Object.fromEntries(flat)) : {};
  const hasFileKeys = ['tables', 'joins', 'rules', 'terms', 'queries'].some(
    (name) => name in others,
  );
  if (!file || hasFileKeys === flat.length > 0) throw invalidParams('invalid_params', FORMS);
  return {
    method: 'knowledge.put',
    params: { ...others, ...file, propose: true },
    textOf: storedText,
  };
};

export const DESCRIBE_PROMPT = {
  name: 'describe_database',
  description:
    'Explores a database that lacks documentation, and proposes descriptions for review.',
  arguments: [
    { name: 'source', description: 'The database, if there are several.', required: false },
    { name: 'topic', description: 'The part to start with, such as billing.', required: false },
  ],
} satisfies Prompt;

export function describeDatabaseText(database: string, topic: string | undefined): string {
  const source = `source ${JSON.stringify(database)}`;
  const start = topic ? `the question ${JSON.stringify(topic)}` : 'no question';
  return `Describe the database ${JSON.stringify(database)} for those who will write SQL on it. Give ${source} in every call.

1. Call get_context with ${start}. Choose the tables that matter most: those with rows, that others refer to. Leave out logs, settings and empty tables.
2. For a few tables at a time, call get_context with table_name and context_hint "schema+sample_data". Leave what is described already.
3. Test each guess with sql_query: what one row stands for, which values a code takes, the unit of an amount, how deleted rows are marked, and whether a join loses or repeats rows.
4. Call knowledge_propose once for each finding:
   - table and description: what one row is, in the words that people would ask with.
   - table, column and description: only where the name does not say it, as with units and the meaning of codes.
   - term, description, table and sql: a business word, with the expression that computes it.
   - question and sql: a query that you have run, and whose result you have checked.
5. End with a list of what you proposed, and of what only a person can settle.

Propose only what the data or the user bears out. Ask the user where a meaning is a matter of policy, such as who counts as an active customer. Put no personal data or secrets in a proposal. Proposals stay unverified until a person accepts them with "hintgate knowledge accept".`;
}
