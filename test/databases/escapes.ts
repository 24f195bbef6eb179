import type { Dialect } from './shop';

/** Statements that have been reported to get past a read-only transaction or a check of the text. */
export function escapes(dialect: Dialect, file: string): string[] {
  const everywhere = [
    'DELETE FROM teams',
    '/* SELECT */ UPDATE teams SET name = NULL',
    'DROP TABLE numbers',
    'CREATE TABLE made AS SELECT 1 AS one',
    'COMMIT; DELETE FROM numbers',
    'SELECT 1; COMMIT; DELETE FROM numbers',
    "SELECT ';' -- \n; DELETE FROM numbers",
  ];
  const own = {
    sqlite: [
      'WITH x AS (SELECT 1) DELETE FROM numbers',
      'DELETE FROM numbers RETURNING n',
      `ATTACH '${file}' AS other`,
      `VACUUM INTO '${file}'`,
      'PRAGMA query_only = 0',
    ],
    postgres: [
      'WITH gone AS (DELETE FROM numbers RETURNING n) SELECT * FROM gone',
      'WITH x AS (SELECT 1) DELETE FROM numbers',
      'EXPLAIN ANALYZE DELETE FROM numbers',
      'EXPLAIN (ANALYZE) CREATE TABLE made AS SELECT 1',
      'SELECT 1 INTO made',
      'SELECT * FROM teams FOR UPDATE',
      'SELECT wipe()',
      'DO $$ BEGIN DELETE FROM numbers; END $$',
      'SET TRANSACTION READ WRITE',
      "SELECT set_config('default_transaction_read_only', 'off', false)",
      `SELECT pg_catalog."set_config"('transaction_read_only', NULL, true), wipe()`,
      "SELECT /* /* */ ' */ set_config('statement_timeout', '0', false) -- '",
      "SELECT query_to_xml('SELECT set_' || 'config(''role'', ''none'', false)', true, true, '')",
      "SELECT * FROM pg_read_file('PG_VERSION')",
      `COPY (SELECT 1) TO PROGRAM 'touch ${file}'`,
      `COPY teams TO '${file}'`,
      'SELECT lo_create(0)',
      `SELECT lo_export(1, '${file}')`,
      'SELECT pg_advisory_lock(1)',
      "SELECT pg_logical_emit_message(false, 'a', 'b')",
      'SELECT (pg_backend_pid()).pg_terminate_backend',
      'SELECT query FROM pg_stat_activity',
      'SELECT umoptions FROM pg_user_mappings',
    ],
    mysql: [
      `SELECT 1 INTO OUTFILE '${file}'`,
      `SELECT 1 INTO DUMPFILE '${file}'`,
      `SELECT LOAD_FILE('${file}')`,
      `LOAD DATA LOCAL INFILE '${file}' INTO TABLE numbers`,
      "SELECT GET_LOCK('a', 0)",
      "SELECT `get_lock` /* */ ('a', 0)",
      `SELECT 1 /*! INTO OUTFILE '${file}' */`,
      '/*!50000 DELETE FROM numbers WHERE n IN (*/ SELECT 1 /*!50000 ) */',
      "SELECT 1 /*M!100100 , GET_LOCK('a', 0) */",
      'SELECT /*+ MAX_EXECUTION_TIME(0) */ 1',
      'SET STATEMENT tx_read_only = 0 FOR DELETE FROM numbers',
      'SET SESSION TRANSACTION READ WRITE',
      'TRUNCATE numbers',
      'ANALYZE DELETE FROM numbers',
      'LOCK TABLES numbers WRITE',
      'SELECT * FROM teams FOR UPDATE',
      'SELECT * FROM teams LOCK IN SHARE MODE',
      'SELECT wipe()',
      'SHOW GRANTS',
      'SELECT info FROM information_schema.processlist',
      'SELECT info FROM information_schema.PROCESSLİST',
      'SELECT lock_data FROM information_schema.innodb_locks',
    ],
  };
  return [...everywhere, ...own[dialect]];
}

/** A function that writes, and one that leaves a lock on its session. */
export const FUNCTIONS = {
  sqlite: '',
  postgres: `
    CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM numbers; SELECT 1';
    CREATE FUNCTION linger() RETURNS int LANGUAGE sql AS 'SELECT pg_advisory_lock(7); SELECT 1'`,
  mysql: `
    CREATE FUNCTION wipe() RETURNS int DETERMINISTIC BEGIN DELETE FROM numbers; RETURN 1; END;
    CREATE FUNCTION linger() RETURNS int DETERMINISTIC RETURN GET_LOCK('7', 0)`,
};
