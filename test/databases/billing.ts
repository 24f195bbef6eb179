import type { Dialect } from './shop';

/** Tables whose contents say what their definitions do not. `numbers` must exist. */
export function billing(dialect: Dialect) {
  const day = (offset: string) =>
    ({
      sqlite: `date('2020-01-01', (${offset}) || ' days')`,
      postgres: `date '2020-01-01' + (${offset})`,
      mysql: `date '2020-01-01' + INTERVAL (${offset}) DAY`,
    })[dialect];
  const isPostgres = dialect === 'postgres';
  return `
    ${isPostgres ? 'CREATE DOMAIN amount AS numeric(10, 2); CREATE DOMAIN fee AS amount;' : ''}
    CREATE TABLE bill_states (id int PRIMARY KEY, label varchar(20));
    INSERT INTO bill_states VALUES (1, 'Draft'), (2, 'Paid, late');
    CREATE TABLE code_values (id int PRIMARY KEY, list_name varchar(20), code int, label varchar(20));
    INSERT INTO code_values VALUES (1, 'bill_outlet', 10, 'Web'), (2, 'bill_outlet', 20, 'Shop'),
      (3, 'user_outlet', 10, 'Advert'), (4, 'user_outlet', 20, 'Friend');
    CREATE TABLE bills (
      id int PRIMARY KEY, state_id int, outlet int, pay_status smallint, billed_on date,
      birth_date date, total ${isPostgres ? 'fee' : 'decimal(10, 2)'},
      scan ${isPostgres ? 'bytea' : 'blob'}, extra json, void_reason varchar(200),
      FOREIGN KEY (state_id) REFERENCES bill_states (id));
    INSERT INTO bills (id, state_id, outlet, pay_status, billed_on, birth_date, total, extra) VALUES
      (1, 1, 10, 0, '2024-05-06', '1971-02-03', 1.5, '{}'), (2, 1, 20, 3, '2023-01-02', '1980-04-05', 2, NULL);

    CREATE TABLE bill_clerks (id int PRIMARY KEY, first_name varchar(20), last_name varchar(20));
    INSERT INTO bill_clerks VALUES (1, 'Nia', 'Okafor'), (2, 'Tom', 'Berg');
    CREATE TABLE bill_note_types (note_type_id int PRIMARY KEY, clerk_id int, printed varchar(1),
      tag_ids varchar(20), price varchar(20),
      FOREIGN KEY (clerk_id) REFERENCES bill_clerks (id));
    INSERT INTO bill_note_types VALUES (1, 1, '0', '4', '1,200'), (2, 2, '1', '4,7', '3,50');

    CREATE TABLE hits (n int PRIMARY KEY, left_on date, hit_on date, status int, spare int);
    INSERT INTO hits SELECT n, ${day('n')}, ${day('CASE n WHEN 10507 THEN -1 ELSE n % 366 END')}, CASE n WHEN 11000 THEN 7 ELSE n % 2 END, NULL
      FROM numbers WHERE n <= 11000;
    CREATE INDEX by_day ON hits (hit_on);`;
}
