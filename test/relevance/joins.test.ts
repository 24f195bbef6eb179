import { selectTables } from '@hintgate/relevance/tables/select-tables';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { Usage } from '@hintgate/relevance/tables/usage';
import { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { numbers, sourceOf } from '@hintgate/sources/sqlite/testing/sources';
import { SQLITE } from '@hintgate/sql/dialects';
import { fittingNotes, joinNotes } from '@hintgate/engine/hints/join-path';

/** `rows` fills a table with that many rows, in which `i` counts from 1. */
const rows = (table: string, count: number, cells: string) =>
  `INSERT INTO ${table} ${numbers(count)} SELECT ${cells} FROM n;`;

async function indexOf(statements: string, settings?: object) {
  const source = sourceOf(statements, settings);
  const tables = await source.tables();
  const profiles = new Map();
  for (const { name } of tables) profiles.set(name, await source.profile(name));
  return new TableIndex(tables, profiles);
}

function notesFor(index: TableIndex, names: string[], pastSql?: string) {
  const usage = new Usage(index, SQLITE);
  if (pastSql) usage.add({ sql: pastSql, question: null, count: 1, at: 1 });
  const pinned = names.map((table) => ({ source: 'db', table }));
  const selection = selectTables({ pinned, limit: names.length }, [
    { name: 'db', index, values: new ValueIndex(), usage },
  ]);
  const databases = [{ snapshot: { name: 'db' }, ranking: { index }, history: { usage } }];
  return joinNotes(selection.tables, { databases } as any, true);
}

describe('inferred keys', () => {
  let index: TableIndex;
  const parentOf = (place: string) => {
    const [table, column] = place.split('.');
    const key = index.graph.nodeOf.get(table!)!.keys.find(({ columns }) => columns[0] === column);
    return key && `${key.parent.table.name}.${key.references.join('+')}`;
  };

  beforeAll(async () => {
    index = await indexOf(`
      CREATE TABLE users (id INTEGER PRIMARY KEY, manager_id INT);
      CREATE TABLE customers (id INTEGER PRIMARY KEY);
      CREATE TABLE offices (id INTEGER PRIMARY KEY);
      CREATE TABLE regions (id INTEGER PRIMARY KEY);
      CREATE TABLE ticket_statuses (id INTEGER PRIMARY KEY);
      CREATE TABLE mail_templates (id INTEGER PRIMARY KEY);
      CREATE TABLE print_templates (id INTEGER PRIMARY KEY);
      CREATE TABLE events (id INTEGER PRIMARY KEY);
      CREATE TABLE vendors (id INTEGER PRIMARY KEY);
      CREATE TABLE tickets (id INTEGER PRIMARY KEY, parent_id INT, status_id INT, fk_cust INT, author_id INT,
        fk_user_closing INT, officer_id INT, office_id INT, region_id INT, template_id INT, event_id INT, vendor_id CHAR(4));
      CREATE TABLE tickets_extra (id INTEGER PRIMARY KEY, fk_object INT);
      CREATE TABLE ticket_lang (id_ticket INT, id_lang INT, PRIMARY KEY (id_ticket, id_lang));
      CREATE TABLE notes (id INTEGER PRIMARY KEY, owner_id INT, owner_type TEXT);
      CREATE TABLE visits (id INTEGER PRIMARY KEY, status INT, lines INT, ReasonCd TEXT);
      CREATE TABLE visit_statuses (id INTEGER PRIMARY KEY);
      CREATE TABLE visit_lines (id INTEGER PRIMARY KEY);
      CREATE TABLE reasons (ReasonCd TEXT PRIMARY KEY);
      CREATE TABLE humans (riderID TEXT, phone_no INT);
      CREATE TABLE squads (seasonID INT, squadID TEXT);
      CREATE TABLE laps (riderID TEXT, seasonID INT, squadID TEXT);
      ${rows('users', 5, 'i, i - 1')}
      ${['customers', 'offices', 'regions', 'ticket_statuses', 'mail_templates'].map((table) => rows(table, 5, 'i')).join('')}
      ${rows('print_templates', 5, 'i + 100')}
      ${rows('events', 12_000, 'i')}
      ${rows('tickets', 4, 'i, i - 1, i, i, i, i, i, max(-1, i - 3), i + 50, i + 100, i + 20000, NULL')}
      ${rows('tickets_extra', 3, 'i, i')}
      ${rows('notes', 3, "i, i, 'Ticket'")}
      ${rows('visits', 20, "i, 1 + i % 4, 1 + i % 3, 'R' || (1 + i % 3)")}
      ${rows('visit_statuses', 5, 'i')}
      ${rows('visit_lines', 40, 'i')}
      ${rows('reasons', 3, "'R' || i")}
      ${rows('humans', 30, "'r' || i, 13800000000 + i")}
      ${rows('squads', 6, "2000 + i % 2, 's' || (i % 3)")}
      ${rows('laps', 40, "'r' || (1 + i % 9), 2000 + i % 2, 's' || (i % 3)")}`);
  });

  test.each([
    ['a table of its kin', 'tickets.status_id', 'ticket_statuses.id'],
    ['a table of its kin, with no mark of a key', 'visits.status', 'visit_statuses.id'],
    ['a count of the rows of its kin', 'visits.lines', undefined],
    ['a code, written short', 'visits.ReasonCd', 'reasons.ReasonCd'],
    ['a clipped name', 'tickets.fk_cust', 'customers.id'],
    ['a role', 'tickets.author_id', 'users.id'],
    ['a role after the name', 'tickets.fk_user_closing', 'users.id'],
    ['a tree', 'tickets.parent_id', 'tickets.id'],
    ['a superior', 'users.manager_id', 'users.id'],
    ['a side table', 'tickets_extra.fk_object', 'tickets.id'],
    ['translations', 'ticket_lang.id_ticket', 'tickets.id'],
    ['0 and -1 for none', 'tickets.office_id', 'offices.id'],
    ['a name that values settle', 'tickets.template_id', 'print_templates.id'],
    ['a partly read parent', 'tickets.event_id', 'events.id'],
    ['a column that one keyless table has once', 'laps.riderID', 'humans.riderID'],
    ['a key of two columns', 'laps.squadID', 'squads.squadID+seasonID'],
    ['values that the parent lacks', 'tickets.region_id', undefined],
    ['another type', 'tickets.vendor_id', undefined],
    ['a word with the same stem', 'tickets.officer_id', undefined],
    ['a polymorphic pair', 'notes.owner_id', undefined],
    ['a column that repeats everywhere', 'laps.seasonID', undefined],
  ])('%s: %s points to %s', (_case, place, parent) => expect(parentOf(place)).toBe(parent));

  test('a role points to the table of those who sign in, whatever it is called', async () => {
    const { graph } = await indexOf(`
      CREATE TABLE employees (id INTEGER PRIMARY KEY);
      CREATE TABLE operators (id INTEGER PRIMARY KEY, password TEXT);
      CREATE TABLE memos (id INTEGER PRIMARY KEY, created_by INT);`);
    expect(graph.nodeOf.get('memos')!.keys.map(({ parent }) => parent.table.name)).toEqual([
      'operators',
    ]);
  });

  test('a name that every table gives its primary key joins none of them', async () => {
    const tables = ['bills', 'bill_rec', 'shops'];
    const { graph } = await indexOf(
      tables
        .map(
          (name, at) =>
            `CREATE TABLE ${name} (recid INTEGER PRIMARY KEY); ${rows(name, 4 + at, 'i')}`,
        )
        .join(''),
    );
    expect(graph.nodes.flatMap(({ keys }) => keys)).toHaveLength(0);
  });

  test('a masked column has no sketch', () => {
    const { columns } = index.graph.nodeOf.get('humans')!.profile!;
    expect(columns.filter(({ sketch }) => sketch).map(({ column }) => column)).toEqual(['riderID']);
  });
});

describe('the join path', () => {
  let index: TableIndex;

  beforeAll(async () => {
    index = await indexOf(`
      CREATE TABLE countries (id INTEGER PRIMARY KEY);
      CREATE TABLE cities (id INTEGER PRIMARY KEY, country REFERENCES countries);
      CREATE TABLE buyers (id INTEGER PRIMARY KEY, city REFERENCES cities);
      CREATE TABLE shops (id INTEGER PRIMARY KEY, city REFERENCES cities);
      CREATE TABLE sales (id INTEGER PRIMARY KEY, total REAL, buyer REFERENCES buyers, shop REFERENCES shops);
      CREATE TABLE lines (id INTEGER PRIMARY KEY, sale REFERENCES sales);
      CREATE TABLE payments (id INTEGER PRIMARY KEY, sale_id INT);
      CREATE TABLE receipts (sale INTEGER PRIMARY KEY REFERENCES sales);
      CREATE TABLE moves (id INTEGER PRIMARY KEY, origin REFERENCES shops, goal REFERENCES shops);
      CREATE TABLE notes (id INTEGER PRIMARY KEY, about_id INT, about_type TEXT);`);
  });

  test('shows both of two sensible routes, and what they share once', () =>
    expect(notesFor(index, ['sales', 'countries'])).toEqual([
      'Join path: cities.country = countries.id',
      expect.stringMatching(
        /^And one of: \(1\) sales.buyer = buyers.id, buyers.city = cities.id; \(2\) sales.shop = shops.id, shops.city = cities.id$/,
      ),
    ]));

  test('takes no detour where one key joins the tables', () =>
    expect(notesFor(index, ['buyers', 'cities'])).toEqual(['Join path: buyers.city = cities.id']));

  test('offers each of the keys between two tables', () =>
    expect(notesFor(index, ['moves', 'shops'])).toEqual([
      'Join path: moves.(origin or goal) = shops.id',
    ]));

  test('says where rows multiply, even in a table that it only passes through', () => {
    expect(notesFor(index, ['lines', 'payments'])).toEqual([
      'Join path: lines.sale = sales.id; payments.sale_id = sales.id (inferred)',
      'Joins multiply rows: sales repeats per lines × payments',
    ]);
    expect(notesFor(index, ['sales', 'receipts'])).toEqual(['Join path: receipts.sale = sales.id']);
  });

  test('says what it cannot join, until past SQL has', () => {
    expect(notesFor(index, ['shops', 'notes'])).toEqual([
      'Keys to several tables: notes.about_id, by about_type',
      'No known join to: notes',
    ]);
    const sql = 'SELECT 1 FROM shops s JOIN notes n ON n.about_id = s.id';
    expect(notesFor(index, ['shops', 'notes'], sql)[0]).toBe(
      'Join path: notes.about_id = shops.id (inferred)',
    );
  });
});

test('the path does not lead to a match that is unlikely to be needed', async () => {
  const index = await indexOf(`
    CREATE TABLE users (id INTEGER PRIMARY KEY);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, user_id REFERENCES users);
    CREATE TABLE mails (id INTEGER PRIMARY KEY, user_id REFERENCES users);`);
  const usage = new Usage(index, SQLITE);
  const databases = [{ snapshot: { name: 'db' }, ranking: { index }, history: { usage } }];
  const pathWith = (mails: number) => {
    const tables = Object.entries({ orders: 0.9, users: 0.6, mails }).map(([name, chance]) => ({
      source: 'db',
      id: index.graph.nodeOf.get(name)!.id,
      role: 'match',
      chance,
    }));
    return joinNotes(tables as any, { databases } as any, true)[0];
  };
  expect(pathWith(0.1)).toBe('Join path: orders.user_id = users.id');
  expect(pathWith(0.3)).toContain('mails.user_id = users.id');
});

test('in a small budget the path stays, long notes go, and the cut is said', () => {
  const notes = [
    `Join path: ${'orders.user_id = users.id; '.repeat(4)}`,
    `And one of: ${'mails.user_id = users.id, '.repeat(10)}`,
    'Joins multiply rows: users repeats per orders',
  ];
  expect(fittingNotes(notes, 1500)).toEqual(notes);
  expect(fittingNotes(notes, 300)).toEqual([notes[0], notes[2], '[more on joins omitted to fit]']);
  expect(fittingNotes(notes, 20)).toEqual([notes[0], '[more on joins omitted to fit]']);
});
