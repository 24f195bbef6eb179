import fc from 'fast-check';
import { chosenFor, MUSIC_SHOP, select, sourceOf } from '../testing/sources';
import { joinPathAmong } from './joins/join-path';
import { selectTables } from './select-tables';
import type { RankedSource, Selection } from './selection';

const shop = sourceOf(MUSIC_SHOP);
const pins = (...tables: string[]) => tables.map((table) => ({ source: 'db', table }));
const roles = ({ tables }: Selection) => tables.map(({ table, role }) => `${table.name} ${role}`);
const joins = (source: RankedSource, { tables }: Selection) => {
  const path = joinPathAmong(tables, source);
  return [...path.joins, ...path.others].flatMap(({ from, to, keys }) =>
    keys.map(
      ({ columns, references, inferred }) =>
        `${from}.${columns.join()} ${inferred ? '~' : '='} ${to}.${references.join()}`,
    ),
  );
};

describe('a question', () => {
  test.each([
    ['Top five genres by revenue', ['genres', 'tracks', 'invoice_lines']],
    [
      'Which customers bought Jazz?',
      ['customers', 'invoices', 'invoice_lines', 'tracks', 'genres'],
    ],
    ['Songs by AC/DC', ['tracks', 'albums', 'artists']],
    ['When was each member of staff hired?', ['employees']],
    ['每个国家有多少客户？', ['customers']],
    ['List the playlsts', ['playlists']],
  ])('%s gets what it needs and little else', (question, needed) => {
    const chosen = chosenFor(shop, question);
    expect(chosen).toEqual(expect.arrayContaining(needed));
    const spares = select(shop, { question }).tables.filter(({ spare }) => spare);
    expect(chosen.length - spares.length).toBeLessThanOrEqual(needed.length + 1);
    expect(spares.length).toBeLessThanOrEqual(3);
  });

  test('less likely tables come last as spares, unless the request sets its own bounds', () => {
    const question = 'Top five genres by revenue';
    const sparesFor = (bounds: object) =>
      select(shop, { question, ...bounds }).tables.map(({ spare }) => spare);
    expect(sparesFor({}).join()).toMatch(/^(false,)+true(,true)*$/);
    expect([...sparesFor({ limit: 9 }), ...sparesFor({ threshold: 0.2 })]).not.toContain(true);
  });

  test('tables of rival readings are joined too', () => {
    const source = sourceOf(`
      people: id, age
      visits: id, person>people
      crates: id, visit>visits
      parcels: id, crate>crates, weight`);
    source.index.tables[0]!.comment = source.index.tables[3]!.comment = 'Kept for donors';
    expect(chosenFor(source, 'donors').sort()).toEqual(['crates', 'parcels', 'people', 'visits']);
    expect(select(source, { question: 'donors' }).tables.some(({ spare }) => spare)).toBe(false);
  });

  test('a negated word finds the plain one', () => {
    const source = sourceOf('a: id, packed_at\nb: id, size');
    expect(roles(select(source, { question: 'What is unpacked?' }))).toEqual(['a match']);
  });

  test('no reason is given twice', () => {
    for (const chosen of select(shop, { question: 'revenue' }).tables)
      expect(chosen.why()).toEqual([...new Set(chosen.why())]);
  });

  test.each([
    ['How much rock is there?', 'genres', 'name', 'Rock'],
    ['hip-hop', 'genres', 'name', 'Hip Hop'],
    ['Anything by antonio jobim', 'artists', 'name', 'Antônio Jobim'],
    ['Anything by Zeppelin', 'artists', 'name', 'Led Zeppelin'],
    ['Who is German?', 'customers', 'country', 'Germany'],
    ['Who is in the US?', 'customers', 'country', 'US'],
    ['张三是哪天入职的', 'employees', 'full_name', '张三'],
    ['德国有多少客户', 'customers', 'country', 'Germany'],
    ['谁在美国', 'customers', 'country', 'US'],
    ['谁在北京', 'customers', 'city', '北京市'],
  ])('%s finds its value as it is stored', (question, table, column, value) => {
    const chosen = select(shop, { question }).tables.find((one) => one.table.name === table);
    expect(chosen?.values).toEqual([{ column, value }]);
    expect(chosen?.columns).toContain(column);
  });

  test('an ordinary word is not taken for a code', () => {
    expect(select(shop, { question: 'Show us the customers' }).tables[0]?.values).toEqual([]);
  });

  test.each([
    ['customer balance', 'cust_bal'],
    ['course credits', 'crs'],
    ['the unit price of widgets', 'widgetprices'],
    ['grade point average', 'marks'],
  ])('%s finds the shortened or run-together %s', (question, table) => {
    const source = sourceOf(
      'cust_bal: id, amt\ncrs: id, crd\nwidgetprices: id, unitprice\nmarks: id, gpa\nzoo: id',
    );
    expect(chosenFor(source, question)[0]).toBe(table);
  });

  test('comments and enum labels find a table with a meaningless name', () => {
    const source = sourceOf('t1: id, a\nt2: id, b\nt3: id, c');
    const [first, second, third] = source.index.tables;
    first!.comment = 'Parking fines';
    second!.columns[1]!.comment = '发动机温度';
    third!.columns[1]!.values = ['frozen', 'thawed'];
    const found = ['unpaid fines', '最高温度', 'what is frozen'].map((question) =>
      chosenFor(source, question),
    );
    expect(found).toEqual([['t1'], ['t2'], ['t3']]);
  });

  test('a copy of a table is chosen only when the question asks for it', () => {
    const source = sourceOf('orders_backup: id, total\nstg_orders: id, total\norders: id, total');
    expect(chosenFor(source, 'total of orders')).toEqual(['orders']);
    expect(chosenFor(source, 'total of orders in the backup')[0]).toBe('orders_backup');
  });

  test('a named table is joined to the rest however long the path', () => {
    const source = sourceOf(`
      shops: id, street_id>streets
      streets: id, ward_id>wards
      wards: id, borough_id>boroughs
      boroughs: id, shire_id>shires
      shires: id, name=Wessex
      zoos: id`);
    expect(chosenFor(source, 'Shops in Wessex').sort()).toEqual([
      'boroughs',
      'shires',
      'shops',
      'streets',
      'wards',
    ]);
  });

  test('one ranking spans several sources', () => {
    const helpdesk = sourceOf('tickets: id, subject, priority\nagents: id, shift', 'helpdesk');
    const { tables } = selectTables(
      { question: 'tickets by priority, and albums by title', pinned: [] },
      [shop, helpdesk],
    );
    const firstTwo = tables.slice(0, 2).map(({ source, table }) => `${source}.${table.name}`);
    expect(firstTwo.sort()).toEqual(['db.albums', 'helpdesk.tickets']);
  });

  test.each([undefined, '', 'xyzzy plugh'])(
    '%j gives an overview, the most joined table first',
    (question) => {
      const found = roles(select(shop, { question }));
      expect([found[0], found.length]).toEqual(['tracks overview', 11]);
    },
  );
});

describe('pinned tables', () => {
  test('come first, then their neighbours', () => {
    expect(roles(select(shop, { pinned: pins('genres') }))).toEqual([
      'genres pinned',
      'tracks neighbour',
    ]);
  });

  test('have declared keys as neighbours before inferred ones', () => {
    const source = sourceOf('orders: id, buyer>people\npeople: id\nnotes: id, order_id');
    expect(roles(select(source, { pinned: pins('orders') }))).toEqual([
      'orders pinned',
      'people neighbour',
      'notes neighbour',
    ]);
  });

  test('are joined by bridges', () => {
    const selection = select(shop, { pinned: pins('artists', 'tracks'), limit: 3 });
    expect(roles(selection)).toEqual(['artists pinned', 'tracks pinned', 'albums bridge']);
    expect(joins(shop, selection)).toEqual([
      'albums.artist_id = artists.id',
      'tracks.album_id = albums.id',
    ]);
  });

  test('are joined to what the question adds', () => {
    const found = roles(select(shop, { pinned: pins('artists'), question: 'by composer' }));
    expect(found.sort()).toEqual(['albums bridge', 'artists pinned', 'tracks match']);
  });
});

describe('without declared keys', () => {
  test.each([
    ['categories: id\nposts: id, category_id', 'posts.category_id ~ categories.id'],
    ['Users: UserId\nPosts: PostId, EditorUserId', 'Posts.EditorUserId ~ Users.UserId'],
    [
      'dim_store: store_key\nfact_sales: id, store_key',
      'fact_sales.store_key ~ dim_store.store_key',
    ],
    ['wp_users: id\nwp_posts: id, user_id', 'wp_posts.user_id ~ wp_users.id'],
    ['a.users: id\nb.users: id\nb.posts: id, user_id', 'b.posts.user_id ~ b.users.id'],
    ['用户表: 编号\n订单: 订单编号, 用户编号', '订单.用户编号 ~ 用户表.编号'],
    ['a.users: id\nb.users: id\nc.posts: id, user_id', undefined],
    ['cats: id, name\ndogs: id, name', undefined],
    ['pas: id\nbills: id, paid', undefined],
  ])('%j is joined by %s', (schema, join) => {
    const source = sourceOf(schema);
    expect(joins(source, select(source, {}))).toEqual(join ? [join] : []);
  });

  test('a junction table is found as a bridge', () => {
    const source = sourceOf(
      'pupils: id, name\nclubs: id, name\nt9: id, pupil_id, club_id\nrooms: id',
    );
    expect(chosenFor(source, 'pupils of each club').sort()).toEqual(['clubs', 'pupils', 't9']);
  });
});

describe('history', () => {
  const ran = (schema: string, sql: string, question: string | null = null) => {
    const source = sourceOf(schema);
    source.usage.add({ sql, question, count: 1, at: 1 });
    return source;
  };

  test('prefers the table that is in use', () => {
    const source = ran('a.orders: id, total\nb.orders: id, total', 'SELECT * FROM b.orders');
    expect(chosenFor(source, 'orders')[0]).toBe('b.orders');
  });

  test('teaches words that no name has', () => {
    const source = ran(MUSIC_SHOP, 'SELECT * FROM invoices', 'How is churn?');
    expect(chosenFor(source, 'churn')).toEqual(['invoices', 'invoice_lines']);
  });

  test('of one unrelated query changes no chance by much', () => {
    const chancesOn = (source: ReturnType<typeof sourceOf>) =>
      new Map(
        select(source, { question: 'names' }).tables.map((one) => [one.table.name, one.chance]),
      );
    const after = chancesOn(ran(MUSIC_SHOP, 'SELECT * FROM formats'));
    for (const [table, chance] of chancesOn(sourceOf(MUSIC_SHOP)))
      expect(after.get(table)).toBeCloseTo(chance, 1);
  });

  test('teaches joins that no name suggests', () => {
    const source = ran(
      'pets: id, keeper\nfolk: id',
      'SELECT * FROM pets p JOIN folk AS f ON f.id = p.keeper',
    );
    expect(joins(source, select(source, { pinned: pins('pets') }))).toEqual([
      'pets.keeper ~ folk.id',
    ]);
  });
});

describe('for any request', () => {
  const words = fc.oneof(
    fc.constantFrom(...MUSIC_SHOP.split(/[\s,|=>:]+/)),
    fc.string({ unit: 'binary' }),
  );
  const requests = fc.record({
    question: fc.option(
      fc.array(words).map((list) => list.join(' ')),
      { nil: undefined },
    ),
    pinned: fc.subarray(pins('tracks', 'employees', 'artists')),
    limit: fc.option(fc.integer({ min: 1, max: 12 }), { nil: undefined }),
    threshold: fc.option(fc.double({ min: 0, max: 1, noNaN: true }), { nil: undefined }),
  });

  test('the tables are distinct, best first, within the limit, and the same each time', () => {
    const property = fc.property(requests, (request) => {
      const selection = select(shop, request);
      const names = selection.tables.map(({ table }) => table.name);
      const scores = selection.tables.map(({ score }) => score);
      expect(new Set(names).size).toBe(names.length);
      expect(names.length).toBeLessThanOrEqual(request.limit ?? 11);
      expect(scores[0]).toBe(1);
      expect(scores.every((score, at) => score >= 0 && score <= (scores[at - 1] ?? 1) + 1e-9)).toBe(
        true,
      );
      expect(names.slice(0, request.pinned.length)).toEqual(
        request.pinned.slice(0, request.limit).map(({ table }) => table),
      );
      expect(names).toEqual(
        expect.arrayContaining(
          joinPathAmong(selection.tables, shop).others.flatMap(({ from, to }) => [from, to]),
        ),
      );
      expect(roles(select(shop, request))).toEqual(roles(selection));
    });
    fc.assert(property, { seed: 6, numRuns: 300 });
  });

  test('a threshold only cuts the end off the ranking', () => {
    const property = fc.property(requests, ({ question, threshold = 0.5 }) => {
      const all = select(shop, { question: `tracks ${question}`, threshold: 0 }).tables;
      const cut = select(shop, { question: `tracks ${question}`, threshold }).tables;
      expect(cut.map(({ table }) => table)).toEqual(
        all.filter(({ score }) => score >= threshold).map(({ table }) => table),
      );
    });
    fc.assert(property, { seed: 6 });
  });
});
