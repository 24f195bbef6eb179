import type { SourceView, TableSummary } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { count, plural } from '../../format';
import { Badge, Card, Field } from '../../parts/basics';
import { moveFocus } from '../../parts/move-focus';
import { Empty } from '../../parts/states';
import { hrefOf, setQuery } from '../../route';
import { Diagram } from './diagram';
import { mostJoined } from './diagram-layout';
import type { Shown } from './shown';
import { TablePage } from './table-page';
import { Unread } from './unread';

const LISTED = 500;

/** A table that a search finds, with the columns that made it if its own words did not. */
interface Found {
  table: TableSummary;
  columns: string[];
}

function search(tables: TableSummary[], words: string): Found[] {
  const has = (text: string | undefined): boolean => Boolean(text?.toLowerCase().includes(words));
  const [named, described, byColumn]: [Found[], Found[], Found[]] = [[], [], []];
  for (const table of tables) {
    if (has(table.name)) named.push({ table, columns: [] });
    else if ([table.description, ...(table.synonyms ?? [])].some(has))
      described.push({ table, columns: [] });
    else if (table.columns.some(has)) byColumn.push({ table, columns: table.columns.filter(has) });
  }
  return [...named, ...described, ...byColumn];
}

export function Tables(shown: Shown): VNode {
  const { route, where, source } = shown;
  const [, , chosen] = route.path;
  const words = route.query.find?.trim().toLowerCase() ?? '';
  const found = search(source.tables, words);
  const hrefTo = (table: string): string =>
    hrefOf({ ...route, path: [where.source, 'tables', table] });
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const holder = list.current as HTMLDivElement;
    const top = holder.querySelector<HTMLElement>('[aria-current=true]')?.offsetTop;
    if (top === undefined) return;
    if (top < holder.scrollTop || top > holder.scrollTop + holder.clientHeight - 20)
      holder.scrollTop = top - holder.clientHeight / 2;
  }, [chosen]);
  const listed = found.slice(0, LISTED);
  const stop = listed.find(({ table }) => table.name === chosen) ?? listed[0];
  const share = listed.length < source.tables.length ? `${count(listed.length)} of ` : '';
  return (
    <div class="sided">
      <Card
        title="Tables"
        aside={
          <span class="muted">
            {share}
            {count(source.tables.length)}
          </span>
        }
      >
        <div class="stack">
          <Field
            label="Find"
            placeholder="Table, column or description"
            value={route.query.find ?? ''}
            onChange={(find) => setQuery({ find })}
          />
          <div class="table-list" ref={list} onKeyDown={moveFocus}>
            {listed.map((one) => (
              <a
                key={one.table.name}
                href={hrefTo(one.table.name)}
                title={one.table.name}
                tabIndex={one === stop ? 0 : -1}
                aria-current={one.table.name === chosen}
              >
                <span class="clipped">{one.table.name}</span>
                <small class="figure">{sizeOf(one.table)}</small>
                {one.columns.length > 0 && <small class="clipped">{one.columns.join(', ')}</small>}
              </a>
            ))}
            {found.length === 0 && <Empty title={words ? 'No table matches' : 'No tables'} />}
          </div>
        </div>
      </Card>
      {chosen === undefined ? (
        <div class="stack">
          <Unread source={source} />
          <Joins source={source} among={found.map(({ table }) => table)} hrefTo={hrefTo} />
          <Hidden hidden={source.hidden} />
        </div>
      ) : (
        <TablePage key={chosen} {...shown} name={chosen} hrefTo={hrefTo} />
      )}
    </div>
  );
}

function sizeOf({ kind, rows, rows_estimated }: TableSummary): string {
  if (rows === undefined) return kind === 'table' ? '' : kind.replace('_', ' ');
  return rows === 0 && !rows_estimated
    ? 'empty'
    : `${rows_estimated ? '≈ ' : ''}${plural(rows, 'row')}`;
}

function Joins({
  source,
  among,
  hrefTo,
}: {
  source: SourceView;
  among: TableSummary[];
  hrefTo: (table: string) => string;
}): VNode {
  const drawing = mostJoined(among, source.joins);
  const drawn = drawing.columns.flat().length;
  const note =
    drawn < source.tables.length &&
    drawn > 0 &&
    `${count(drawn)} of ${plural(source.tables.length, 'table')}. Find or choose others.`;
  return (
    <Card
      title="Joins"
      aside={<span class="muted">{source.indexing ? 'Still reading the tables…' : note}</span>}
    >
      {drawn > 0 ? (
        <Diagram drawing={drawing} hrefTo={hrefTo} />
      ) : (
        <Empty title="No joins between these tables">
          {among.length < source.tables.length
            ? 'Choose a table to see its joins to the others.'
            : 'None is declared or could be inferred. Add one under Knowledge.'}
        </Empty>
      )}
    </Card>
  );
}

function Hidden({ hidden }: Pick<SourceView, 'hidden'>): VNode | null {
  if (!hidden || hidden.tables + hidden.columns === 0) return null;
  const counts = [
    hidden.tables && plural(hidden.tables, 'table'),
    hidden.columns && plural(hidden.columns, 'column'),
  ];
  return (
    <Card title="Hidden from agents">
      <div class="stack">
        <p class="muted">
          The config hides {counts.filter(Boolean).join(' and ')}.{' '}
          {hidden.names
            ? 'Only admins of the whole gateway are told.'
            : 'Without keys any agent could read this page, so it names none. Add keys, and sign in as an admin.'}
        </p>
        {hidden.names && (
          <div class="row">
            {hidden.names.map(({ table, column }) => (
              <Badge key={`${table}.${column}`} status="hidden">
                {column === undefined ? table : `${table}.${column}`}
              </Badge>
            ))}
          </div>
        )}
      </div>
    </Card>
  );
}
