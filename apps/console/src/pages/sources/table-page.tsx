import type { ColumnView, EntryOf, KnowledgeEntry, TableSummary } from '@hintgate/protocol';
import { keyOfEntry, mergedEntry } from '@hintgate/protocol/knowledge-entries';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCall } from '../../api';
import { plural } from '../../format';
import { inForce, mayWrite } from '../../knowledge';
import { Badge, Card, ReplyText } from '../../parts/basics';
import { Revealed } from '../../parts/revealed';
import { Await, Empty, Problem } from '../../parts/states';
import { Diagram } from './diagram';
import { around, joinText } from './diagram-layout';
import { EntryForm } from './entry-form';
import type { Shown } from './shown';

type Subject = EntryOf<'table' | 'column'>;
type TableProps = Shown & { name: string; hrefTo: (table: string) => string };

const MASKED = {
  all: ['masked', 'Samples and history mask its values. An agent’s own SELECT is not masked.'],
  some: ['some values masked', 'Some sampled values have the form of secrets or personal data.'],
};

export function TablePage(props: TableProps): VNode {
  const { where, source, name, revision } = props;
  const table = source.tables.find((one) => one.name === name);
  const params = table ? { ...where, table: name } : null;
  const columns = useCall('sources.table', params, { revision });
  if (!table) {
    return (
      <Card title="Table">
        <Empty title={`There is no table "${name}"`}>Choose one from the list.</Empty>
      </Card>
    );
  }
  const written = (columns.data?.written ?? []) as KnowledgeEntry[];
  const masked = columns.data?.columns.filter((column) => column.masked).length ?? 0;
  return (
    <Revealed when={name}>
      <Card title={name} aside={table.deprecated !== undefined && <Badge status="deprecated" />}>
        <div class="stack">
          <ul class="entries column-list">
            <Described
              shown={props}
              written={written}
              subject={{ kind: 'table', table: name }}
              said={table}
            >
              <span class="muted">
                A {table.kind.replace('_', ' ')} of {plural(table.columns.length, 'column')}
                {masked > 0 && `, ${masked} of them masked`}
              </span>
            </Described>
            {columns.data?.columns.map((column) => (
              <Described
                key={column.name}
                shown={props}
                written={written}
                subject={{ kind: 'column', table: name, column: column.name }}
                said={column}
              >
                <strong>{column.name}</strong>
                <small>{column.type}</small>
                {column.primary_key && <Badge status="key" />}
                {column.masked && (
                  <span class="badge violet" title={MASKED[column.masked][1]}>
                    {MASKED[column.masked][0]}
                  </span>
                )}
              </Described>
            ))}
            {hiddenColumns(table, props).map((column) => (
              <li key={column}>
                <span class="row muted">
                  {column} <Badge status="hidden" />
                </span>
                <span class="said muted">Agents are not told of it, and no SQL can read it.</span>
              </li>
            ))}
          </ul>
          <Await on={columns}>
            {({ problem }) =>
              problem && <Problem>It is not known which columns are masked. {problem}</Problem>
            }
          </Await>
        </div>
      </Card>
      <TableJoins {...props} />
      <AsAgentsGetIt {...props} />
    </Revealed>
  );
}

/** Hidden names come in lower case and with no schema. */
function hiddenColumns({ name, columns }: TableSummary, { source }: Shown): string[] {
  const shown = new Set(columns.map((column) => column.toLowerCase()));
  return (source.hidden?.names ?? []).flatMap(({ table, column }) =>
    column && !shown.has(column) && `.${name.toLowerCase()}`.endsWith(`.${table}`) ? column : [],
  );
}

/** A table or a column, what agents are told of it, and the way to change that. */
function Described({
  shown,
  written,
  subject,
  said: { name, description, synonyms, deprecated, values },
  children,
}: {
  shown: Shown;
  written: KnowledgeEntry[];
  subject: Subject;
  said: Pick<ColumnView, 'name' | 'description' | 'synonyms' | 'values'> & { deprecated?: string };
  children: VNode | (VNode | false | undefined)[];
}): VNode {
  const [isEditing, setEditing] = useState(false);
  const { known, where, me } = shown;
  const isOwn = (entry: KnowledgeEntry): boolean => keyOfEntry(entry) === keyOfEntry(subject);
  const old = isEditing
    ? inForce(
        known.filter(({ entry }) => isOwn(entry)),
        where,
        me,
      )
    : undefined;
  const more = [
    synonyms?.length && `Also called ${synonyms.join(', ')}`,
    deprecated && `Deprecated: ${deprecated}`,
    values?.map(({ value, meaning }) => (meaning ? `${value} = ${meaning}` : value)).join(', '),
  ].filter(Boolean);
  return (
    <li>
      <span class="row">{children}</span>
      <span class="said">
        {description} {more.length > 0 && <small>{more.join(' · ')}</small>}
      </span>
      {mayWrite(me) && (
        <button
          class="small"
          aria-label={`Describe ${name}`}
          aria-expanded={isEditing}
          disabled={shown.isBehind}
          onClick={() => setEditing(!isEditing)}
        >
          Describe
        </button>
      )}
      {isEditing && (
        <EntryForm
          shown={shown}
          entry={old?.entry ?? subject}
          old={old}
          beneath={written.filter(isOwn).reduce(mergedEntry, subject)}
          onClose={() => setEditing(false)}
        />
      )}
    </li>
  );
}

function TableJoins({ source, name, hrefTo }: TableProps): VNode {
  const rows = new Map(source.tables.map((table) => [table.name, table.rows ?? 1]));
  const joins = source.joins
    .filter(({ table, parent }) => table === name || parent === name)
    .sort((a, b) => (rows.get(b.table) ?? 0) - (rows.get(a.table) ?? 0));
  const drawing = around(name, joins);
  const drawn = drawing.lines.length;
  return (
    <Card
      title="Joins"
      aside={
        drawn < joins.length && (
          <span class="muted">
            {drawn} of {joins.length} drawn
          </span>
        )
      }
    >
      {joins.length === 0 ? (
        <p class="muted">
          {source.indexing
            ? 'Still reading the tables…'
            : 'None is declared or could be inferred. Add one under Knowledge.'}
        </p>
      ) : (
        <div class="stack">
          {drawn > 0 && <Diagram drawing={drawing} hrefTo={hrefTo} />}
          <details open={drawn === 0}>
            <summary>{plural(joins.length, 'join')} as SQL</summary>
            <pre>
              {joins
                .map((join) => `${joinText(join)}${join.inferred ? '  -- inferred' : ''}`)
                .join('\n')}
            </pre>
          </details>
        </div>
      )}
    </Card>
  );
}

function AsAgentsGetIt({ where, name, revision }: TableProps): VNode {
  const reply = useCall(
    'mcp.context',
    { ...where, table_name: [name], context_hint: 'schema+sample_data', limit: 1, format: 'text' },
    { revision },
  );
  return (
    <Card title="What an agent gets of it">
      <Await on={reply}>{({ text = '' }) => <ReplyText text={text} />}</Await>
    </Card>
  );
}
