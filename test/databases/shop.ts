export type Dialect = 'sqlite' | 'postgres' | 'mysql';

export const BIG_ID = '9007199254740993123';
export const NUMBERS = 30_000;

/** The same small shop in each dialect. `{name}` is a quoted name. */
export function shop(dialect: Dialect) {
  const by = (sqlite: string, postgres: string, mysql: string) =>
    ({ sqlite, postgres, mysql })[dialect];
  const fillers = Array.from({ length: 54 }, (_, n) => `CREATE TABLE filler_${n} (id int);`);
  const statements = `
    ${by('', "CREATE TYPE mood AS ENUM ('glad', 'it''s fine');", '')}
    CREATE TABLE teams (id int PRIMARY KEY, name varchar(40));
    CREATE TABLE users ( ${by('-- People who log in', '', '')}
      id int PRIMARY KEY,
      team_id int,
      name varchar(40) NOT NULL${by(', -- In full', ',', " COMMENT 'In full',")}
      email varchar(60),
      mood ${by("text CHECK (mood IN ('glad', 'it''s fine'))", 'mood', "enum('glad', 'it''s fine')")},
      twice int GENERATED ALWAYS AS (id * 2) STORED,
      FOREIGN KEY (team_id) REFERENCES teams (id)
    ) ${by('', '', "COMMENT 'People who log in'")};
    ${by('', "COMMENT ON TABLE users IS 'People who log in'; COMMENT ON COLUMN users.name IS 'In full';", '')}
    CREATE UNIQUE INDEX by_name ON users (name);
    CREATE VIEW user_names AS SELECT name FROM users;
    INSERT INTO teams VALUES (1, 'Reykjavik'), (2, 'Lagos');
    INSERT INTO users (id, team_id, name, email, mood)
      VALUES (1, 1, 'Ada', 'ada.lovelace@example.com', 'glad'), (2, 2, '张三', NULL, NULL);
    ${by('', 'CREATE MATERIALIZED VIEW team_sizes AS SELECT team_id, count(*) FROM users GROUP BY 1;', '')}

    CREATE TABLE exact (
      id bigint, document ${by('text', 'jsonb', 'json')}, version text, word text,
      price ${by('text', 'numeric(30, 2)', 'decimal(30, 2)')}, ratio ${by('real', 'real', 'float')},
      day date, moment ${by('datetime', 'timestamp(3)', 'datetime(3)')}, span ${by('text', 'interval', 'time')},
      code ${by('text', 'uuid', 'uuid')}, picture ${by('blob', 'bytea', 'longblob')});
    INSERT INTO exact VALUES (
      ${BIG_ID}, '{"id": ${BIG_ID}}', '1.10', 'null', '12345678901234567890.10', 1.1,
      '2024-03-10', '2024-03-10 02:30:00.125', '100:30:00', '123e4567-e89b-12d3-a456-426614174000',
      ${by('zeroblob(100000)', "decode(repeat('00', 100000), 'hex')", "repeat(x'00', 100000)")});

    CREATE TABLE numbers (n int PRIMARY KEY);
    INSERT INTO numbers ${by(
      `WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s LIMIT ${NUMBERS}) SELECT n FROM s`,
      `SELECT generate_series(1, ${NUMBERS})`,
      `SELECT seq FROM seq_1_to_${NUMBERS}`,
    )};
    ANALYZE ${by('', '', 'TABLE')} numbers;

    CREATE TABLE {Order Details} ({Unit Price} int PRIMARY KEY, {select} text);
    CREATE TABLE {订单} ({客户} text);
    CREATE TABLE sqlitestuff (id int);
    INSERT INTO {Order Details} VALUES (3, 'x');
    INSERT INTO {订单} VALUES ('李四');
    INSERT INTO sqlitestuff VALUES (1);
    ${fillers.join('\n')}`;
  return statements.replace(/\{([^"}]+)\}/g, by('"$1"', '"$1"', '`$1`'));
}
