import { dbtEntries } from './formats/dbt';
import { parseFile } from './parse';

const parse = (text: string | Buffer, path = 'k.yaml', isNamed = true) =>
  parseFile({ path, bytes: Buffer.from(text), isNamed });

function entriesIn(files: Record<string, string>) {
  const contents = Object.entries(files).map(([path, text]) => {
    const { content, fault } = parse(text, path, false);
    if (fault) throw new Error(fault);
    return content!;
  });
  const project = dbtEntries(contents.flatMap(({ dbt }) => dbt ?? []));
  return [...project, ...contents.flatMap(({ entries }) => entries)];
}

const like = (fields: object) => expect.objectContaining(fields);

describe("Hintgate's own file", () => {
  const OWN = `tables:
  orders:
    columns:
      status: { values: { 01: new, 1.0: old, yes: 1 } }
terms:
  - term: 2024
    synonyms: last year
    meaning:
`;
  const ENTRIES = [
    {
      kind: 'column',
      table: 'orders',
      column: 'status',
      values: { '01': 'new', '1.0': 'old', yes: '1' },
      origin: 'k.yaml:4',
    },
    { kind: 'term', term: '2024', synonyms: ['last year'], origin: 'k.yaml:6' },
  ];

  test.each([
    ['plain', OWN],
    ['with a byte order mark and CRLF', `\ufeff${OWN.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', Buffer.from(`\ufeff${OWN}`, 'utf16le')],
    ['indented with no-break spaces', OWN.replace(/^ +/gm, (lead) => '\u00a0'.repeat(lead.length))],
  ])('%s', (_name, text) => {
    expect(parse(text).content?.entries).toEqual(ENTRIES);
  });

  test.each([
    ['rules: [a]\ntrems: []', /line 2: "trems" is not known. Did you mean "terms"/],
    ['terms:\n  - term: a\n  - meaning: b', /line 3: "terms\[1\].term" is missing/],
    ['rules:\n  - a\n  - Note: b', /line 3: .*quote text/],
    ['terms:\n  - { term: a, sql: round(x, 2) }', /line 2: .*quote text/],
    ['rules:\n  - a\n\t- b', /line 3: /],
    ['rules: [a]\n\nrules: [b]', /line 3: this key is there twice/],
    ['rules: [a]\nmetrics: [{ name: b }]', /line 2: "metrics" is not known/],
    [
      'tables:\n  t:\n    columns:\n      c: { values: { 0: new, not paid } }',
      /line 4: .*"not paid" has no meaning/,
    ],
    ['rules:\n  - a\n  - *b', /line 3: no anchor/],
    ['rules: [a]\n---\nrules: [b]', /line 1: a second document/],
    ['just words', /line 1: expected keys/],
    [Buffer.from('rules: [café]', 'latin1'), /not valid UTF-8/],
  ])('%j is refused with its line', (text, message) => {
    expect(parse(text).fault).toMatch(message);
  });

  test('a number stays as it is typed', () => {
    expect(parse('terms: [{ term: 1.10, synonyms: [007, 1e3] }]').content?.entries).toMatchObject([
      { term: '1.10', synonyms: ['007', '1e3'] },
    ]);
  });

  test("a merged mapping gives way to the entry's own keys", () => {
    const text = 'terms:\n  - &a { term: a, meaning: m }\n  - { term: b, <<: *a }';
    expect(parse(text).content?.entries[1]).toMatchObject({ term: 'b', meaning: 'm' });
  });

  test('a closing bracket may stand under its key', () => {
    const text = 'terms:\n  - term: a\n    synonyms: [\n      b\n    ]';
    expect(parse(text).content?.entries).toMatchObject([{ synonyms: ['b'] }]);
  });

  test('a block of text stays as it is, in a file with such a bracket', () => {
    const meaning = '] is one\nnote: "of\nthem"\n\n{\n}\n';
    const block = meaning.replace(/^(?=.)/gm, '      ');
    const text = `terms:\n  - meaning: |\n${block}    term: a\n    synonyms: [\n      b\n    ]`;
    expect(parse(text).content?.entries).toMatchObject([
      { meaning: meaning.trim(), synonyms: ['b'] },
    ]);
  });

  test('a stored value may be the sign that merges mappings', () => {
    const text = 'tables: { t: { columns: { c: { values: { "<<": far below, "<": below } } } } }';
    expect(parse(text).content?.entries).toMatchObject([
      { values: { '<<': 'far below', '<': 'below' } },
    ]);
  });

  test('aliases cannot multiply without bound', () => {
    const levels = Array.from(
      { length: 40 },
      (_, at) => `k${at + 1}: &a${at + 1} [*a${at}, *a${at}]`,
    );
    expect(parse(['k0: &a0 [x]', ...levels].join('\n')).fault).toMatch(/too many values/);
  });

  test('broken JSON names its line too', () => {
    expect(parse('{\n"rules": [\n"a" "b"]\n}', 'k.json').fault).toMatch(/^k.json, line 3: /);
  });

  test('an empty file has no entries, nor has a file in a folder that is about something else', () => {
    expect(parse('# nothing yet\n').content?.entries).toEqual([]);
    expect(parse('packages: [a]', 'p.yml', false).content?.entries).toEqual([]);
  });
});

test("a dbt project's files refer to each other", () => {
  const entries = entriesIn({
    'docs.md': `{% docs state %}\nWhere it stands.\n\n| value | meaning |\n|---|---|\n| \`o\` | open |\n{% enddocs %}`,
    'sources.yml': `sources: [{ name: crm, schema: raw, tables: [{ name: people, identifier: tbl_people }] }]`,
    'models.yml': `
models:
  - name: tickets
    config: { alias: fct_tickets }
    deprecation_date: 2030-01-01
    columns:
      - name: state
        description: '{{ doc("state") }}'
        data_tests: [not_null, { accepted_values: { arguments: { values: [o, c] } } }]
      - name: owner
        tests: [{ relationships: { to: "source('crm', 'people')", field: id } }]
  - { name: scratch, description: Never built, config: { materialized: ephemeral } }
semantic_models:
  - name: tickets
    model: ref('tickets')
    entities: [{ name: ticket, type: primary, expr: id }]
    dimensions: [{ name: stage, expr: state }]
    measures: [{ name: owners, agg: count_distinct, expr: owner }]
metrics:
  - { name: owners, label: People, type: simple, type_params: { measure: owners } }
  - name: busy
    type: simple
    type_params: { measure: owners }
    filter: "{{ Dimension('ticket__stage') }} = 'o'"
  - { name: load, type: ratio, type_params: { numerator: busy, denominator: owners } }
`,
  });
  const tables = ['fct_tickets'];
  expect(entries).toEqual(
    expect.arrayContaining([
      like({ kind: 'table', table: 'fct_tickets', deprecated: 'It is retired on 2030-01-01' }),
      like({
        column: 'state',
        description: 'Where it stands.',
        values: { o: 'open', c: '' },
        origin: 'models.yml:7',
      }),
      like({ join: 'fct_tickets.owner = raw.tbl_people.id' }),
      like({ term: 'owners', synonyms: ['People'], sql: 'COUNT(DISTINCT owner)', tables }),
      like({
        term: 'busy',
        meaning: "It is COUNT(DISTINCT owner). Only where state = 'o'",
        sql: undefined,
      }),
      like({
        term: 'load',
        meaning: expect.stringMatching(/^It is busy \/ owners\. busy is COUNT/),
        tables,
      }),
    ]),
  );
  expect(JSON.stringify(entries)).not.toContain('Never built');
});

test("a dbt manifest's tests become joins and values", () => {
  const model = (name: string, columns: object) => ({
    resource_type: 'model',
    unique_id: `model.p.${name}`,
    name,
    schema: 'mart',
    alias: `t_${name}`,
    columns,
  });
  const check = (name: string, column_name: string, more: object) => ({
    resource_type: 'test',
    test_metadata: {
      name,
      kwargs: { column_name, model: "{{ get_where_subquery(ref('tickets')) }}", ...more },
    },
  });
  const manifest = {
    metadata: { dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json' },
    nodes: {
      a: model('tickets', { state: { name: 'state', description: 'Where it stands' } }),
      b: model('people', {}),
      old: {
        ...model('plans', {}),
        alias: 'plans_v1',
        version: 1,
        latest_version: 2,
        deprecation_date: '2030-01-01T00:00:00',
      },
      new: { ...model('plans', {}), alias: 'plans_v2', version: 2, latest_version: 2 },
      c: check('relationships', 'owner', { to: "ref('people')", field: 'id' }),
      d: check('accepted_values', 'state', { values: [1, 2] }),
    },
  };
  expect(entriesIn({ 'manifest.json': JSON.stringify(manifest) })).toEqual(
    expect.arrayContaining([
      like({
        table: 'mart.plans_v1',
        deprecated: 'It is retired on 2030-01-01. Use mart.plans_v2',
      }),
      like({ join: 'mart.t_tickets.owner = mart.t_people.id' }),
      like({
        table: 'mart.t_tickets',
        values: { 1: '', 2: '' },
        origin: 'manifest.json (model.p.tickets)',
      }),
    ]),
  );
});

test("a Snowflake model's logical names become the real ones", () => {
  const entries = entriesIn({
    's.yaml': `
tables:
  - name: sales
    base_table: { database: d, schema: s, table: fct_sales }
    dimensions: [{ name: shop, expr: shop_id }]
    facts:
      - { name: takings, expr: amt, synonyms: [income] }
      - { name: margin, expr: amt - cost }
    metrics: [{ name: mean_margin, expr: AVG(sales.margin) / SUM(takings) }]
  - { name: shops, base_table: { table: dim_shop } }
relationships:
  - { left_table: sales, right_table: shops, relationship_columns: [{ left_column: shop, right_column: id }] }
custom_instructions: Round to cents
verified_queries:
  - question: All takings
    sql: "SELECT SUM(takings)
FROM __sales JOIN shops s ON s.id = shop_id"
`,
  });
  expect(entries).toEqual(
    expect.arrayContaining([
      like({ table: 's.fct_sales', column: 'amt', synonyms: ['takings', 'income'] }),
      like({ term: 'margin', sql: 'amt - cost' }),
      like({ term: 'mean_margin', sql: 'AVG((amt - cost)) / SUM(amt)', tables: ['s.fct_sales'] }),
      like({ join: 's.fct_sales.shop_id = dim_shop.id' }),
      like({ rule: 'Round to cents' }),
      like({
        sql: 'SELECT SUM(takings) FROM (SELECT *, amt AS takings FROM fct_sales) AS __sales JOIN dim_shop s ON s.id = shop_id',
      }),
    ]),
  );
});

test("an Ossie model's metrics name their tables", () => {
  const entries = entriesIn({
    'o.yaml': `
semantic_model:
  - name: m
    datasets:
      - { name: sales, source: d.s.fct_sales, ai_context: { synonyms: [takings] } }
      - { name: shops, source: dim_shop }
    relationships: [{ from: sales, to: shops, from_columns: [a, b], to_columns: [c, d] }]
    metrics:
      - name: per_shop
        expression:
          dialects:
            - { dialect: MDX, expression: other }
            - { dialect: ANSI_SQL, expression: SUM(sales.amt) / COUNT(shops.c) }
`,
  });
  expect(entries).toEqual(
    expect.arrayContaining([
      like({ table: 's.fct_sales', synonyms: ['sales', 'takings'] }),
      like({ join: 's.fct_sales.a = dim_shop.c AND s.fct_sales.b = dim_shop.d' }),
      like({ sql: 'SUM(fct_sales.amt) / COUNT(dim_shop.c)', tables: ['s.fct_sales', 'dim_shop'] }),
    ]),
  );
});
