import type { Form } from '../server/engine';
import { IS_PLATFORM_SCHEMA } from './platforms';

// The queries of a survey. Each takes the schemas to read as JSON, or null for all of them.

const RELATIONS = `relations AS (
  SELECT c.*, n.nspname
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f')
    AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
    AND ($1::text IS NULL OR lower($1::text)::jsonb ? lower(n.nspname)))`;

export const MY_ROLES = `SELECT oid FROM pg_roles WHERE pg_has_role(oid, 'MEMBER')`;

const inExtension = (catalogue: string, oid: string): string =>
  `${oid} IN (SELECT objid FROM pg_depend WHERE deptype = 'e' AND classid = '${catalogue}'::regclass)`;

export interface RelationRow {
  id: number;
  schema: string;
  name: string;
  path: string;
  sql_name: string;
  on_path: boolean;
  kind: 'r' | 'p' | 'v' | 'm' | 'f';
  comment: string | null;
  listed: boolean;
  of_platform: boolean;
  volatile: boolean;
  row_security: boolean;
  partition_key: string | null;
  parents: string | null;
}

export const RELATION_ROWS = `WITH ${RELATIONS}
  SELECT r.oid AS id, nspname AS schema, relname AS name, relkind AS kind,
    format('%I.%I', nspname, relname) AS path, r.oid::regclass::text AS sql_name,
    pg_table_is_visible(r.oid) AS on_path, d.description AS comment,
    NOT ${inExtension('pg_class', 'r.oid')}
      AND NOT (relispartition AND has_any_column_privilege(pg_partition_root(r.oid), 'SELECT'))
      AS listed,
    ${IS_PLATFORM_SCHEMA} AS of_platform,
    relkind = 'f' OR relpersistence = 'u' OR relrowsecurity AS volatile,
    relrowsecurity AND row_security_active(r.oid) AS row_security,
    CASE relkind WHEN 'p' THEN pg_get_partkeydef(r.oid) END AS partition_key,
    (SELECT json_agg(inhparent) FROM pg_inherits WHERE inhrelid = r.oid) AS parents
  FROM relations r
  LEFT JOIN pg_description d
    ON d.objoid = r.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = 0
  ORDER BY NOT pg_table_is_visible(r.oid), nspname, relname`;

export interface ColumnRow {
  id: number;
  number: number;
  name: string;
  sql_name: string;
  type: string;
  base_type: string | null;
  not_null: boolean;
  expression: string | null;
  generated: boolean;
  comment: string | null;
  form: Form;
  labels: string | null;
  readable: boolean;
  reachable: boolean;
}

// A domain may be built on another, so `domains` follows each down to a type that is none.
export const COLUMN_ROWS = `WITH RECURSIVE ${RELATIONS},
  domains (id, base, modifier) AS (
    SELECT d.oid, d.typbasetype, d.typtypmod FROM pg_type d JOIN pg_type b ON b.oid = d.typbasetype
    WHERE b.typtype <> 'd'
    UNION ALL
    SELECT d.oid, base, modifier FROM domains JOIN pg_type d ON d.typbasetype = domains.id),
  mine AS MATERIALIZED (${MY_ROLES}),
  enums AS MATERIALIZED (
    SELECT enumtypid, json_agg(enumlabel ORDER BY enumsortorder) AS labels FROM pg_enum GROUP BY 1)
  SELECT r.oid AS id, attnum AS number, attname AS name, quote_ident(attname) AS sql_name,
    format_type(atttypid, atttypmod) AS type, format_type(base, modifier) AS base_type,
    attnotnull AS not_null, pg_get_expr(adbin, adrelid) AS expression,
    attgenerated <> '' AS generated,
    d.description AS comment, labels,
    CASE WHEN t.typcategory IN ('S', 'E') THEN 'text'
      WHEN t.typcategory IN ('B', 'N', 'D', 'T') THEN 'short'
      WHEN 'bytea'::regtype IN (t.oid, base) THEN 'binary' ELSE 'other' END AS form,
    has_schema_privilege(relnamespace, 'USAGE')
      AND has_column_privilege(r.oid, attnum, 'SELECT') AS readable,
    EXISTS (SELECT FROM mine WHERE has_schema_privilege(mine.oid, relnamespace, 'USAGE')
      AND has_column_privilege(mine.oid, r.oid, attnum, 'SELECT')) AS reachable
  FROM relations r
  JOIN pg_attribute ON attrelid = r.oid AND attnum > 0 AND NOT attisdropped
  JOIN pg_type t ON t.oid = atttypid
  LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
  LEFT JOIN pg_description d
    ON d.objoid = r.oid AND d.classoid = 'pg_class'::regclass AND d.objsubid = attnum
  LEFT JOIN domains ON domains.id = t.oid
  LEFT JOIN enums ON enumtypid = coalesce(base, nullif(t.typelem, 0), t.oid)
  ORDER BY r.oid, attnum`;

export interface ConstraintRow {
  id: number;
  kind: 'p' | 'f' | 'u' | 'c' | 'x';
  columns: string | null;
  target: number;
  target_columns: string | null;
  definition: string;
}

export const CONSTRAINT_ROWS = `WITH ${RELATIONS}
  SELECT conrelid AS id, contype AS kind, to_json(conkey) AS columns, confrelid AS target,
    to_json(confkey) AS target_columns, pg_get_constraintdef(k.oid, true) AS definition
  FROM relations r JOIN pg_constraint k ON conrelid = r.oid
  WHERE contype IN ('p', 'f', 'u', 'c', 'x') AND conparentid = 0
  ORDER BY conrelid, contype <> 'p', conname`;

export interface IndexRow {
  id: number;
  name: string;
  unique: boolean;
  /** Column numbers, or the text of an expression. */
  columns: string;
  predicate: string | null;
}

export const INDEX_ROWS = `WITH ${RELATIONS}
  SELECT indrelid AS id, i.relname AS name, indisunique AS unique,
    (SELECT json_agg(CASE indkey[place - 1]
       WHEN 0 THEN to_json(pg_get_indexdef(indexrelid, place, true))
       ELSE to_json(indkey[place - 1]) END ORDER BY place)
     FROM generate_series(1, indnkeyatts) AS place) AS columns,
    pg_get_expr(indpred, indrelid, true) AS predicate
  FROM relations r JOIN pg_index ON indrelid = r.oid JOIN pg_class i ON i.oid = indexrelid
  WHERE indisvalid AND NOT indisprimary
  ORDER BY indrelid, i.relname`;

export interface ViewRow {
  id: number;
  /** Null if the view was dropped while it was being read. */
  definition: string | null;
  /** The ids of the relations in its query. */
  relations: string | null;
  /** Pairs of a relation's id and a column's number. */
  columns: string | null;
  whole_rows: boolean;
  volatile: boolean;
  opaque: boolean;
}

// The stored query tree is searched, because pg_depend has no rows for built-in functions and
// tables, nor for the use of a whole row.
export const VIEW_ROWS = String.raw`WITH ${RELATIONS},
  views AS MATERIALIZED (
    SELECT r.oid, w.oid AS rule, ev_action::text AS tree
    FROM relations r JOIN pg_rewrite w ON ev_class = r.oid AND rulename = '_RETURN')
  SELECT v.oid AS id, pg_get_viewdef(v.oid, true) AS definition,
    (SELECT json_agg(DISTINCT found[1]) FROM regexp_matches(tree, ':relid (\d+)', 'g') AS found
     WHERE found[1]::oid NOT IN (0, v.oid)) AS relations,
    (SELECT json_agg(json_build_array(refobjid, refobjsubid)) FROM pg_depend
     WHERE classid = 'pg_rewrite'::regclass AND objid = rule
       AND refclassid = 'pg_class'::regclass AND refobjsubid > 0) AS columns,
    tree LIKE '%:varattno 0 %' AS whole_rows,
    tree ~ 'SQLVALUEFUNCTION|TABLESAMPLECLAUSE|COERCEVIAIO' OR coalesce(calls.volatile, false)
      AS volatile,
    coalesce(calls.opaque, false) AS opaque
  FROM views v, LATERAL (
    SELECT bool_or(provolatile <> 'i') AS volatile,
      bool_or(proname ~ '_to_xml|^ts_stat$'
        OR (p.oid >= 16384 AND (provolatile <> 'i' OR NOT ${inExtension('pg_proc', 'p.oid')})))
        AS opaque
    FROM pg_proc p WHERE p.oid = ANY (ARRAY(
      SELECT found[1]::oid
      FROM regexp_matches(tree, ':(?:funcid|opfuncid|aggfnoid|winfnoid) (\d+)', 'g') AS found))
  ) AS calls`;

// Functions such as query_to_xml() and dblink() read whatever their argument names.
export const ROUTINE_ROWS = `
  SELECT proname AS name,
    CASE WHEN NOT runs_argument AND lanname IN ('sql', 'plpgsql')
      THEN coalesce(nullif(prosrc, ''), pg_get_functiondef(p.oid)) END AS body
  FROM pg_proc p JOIN pg_language l ON l.oid = prolang,
    LATERAL (SELECT proname ~ '_to_xml|^(ts_stat|dblink|crosstab.?)$' AS runs_argument) AS kind
  WHERE prokind = 'f' AND prorettype <> 'trigger'::regtype
    AND (runs_argument OR (p.oid >= 16384 AND NOT ${inExtension('pg_proc', 'p.oid')}))`;

export const DEFINER_ROWS = `
  SELECT p.oid::regprocedure::text AS name FROM pg_proc p
  WHERE p.oid >= 16384 AND prosecdef AND prokind <> 'p'
    AND prorettype NOT IN ('trigger'::regtype, 'event_trigger'::regtype)
    AND EXISTS (SELECT FROM (${MY_ROLES}) AS mine
      WHERE has_schema_privilege(mine.oid, pronamespace, 'USAGE')
        AND has_function_privilege(mine.oid, p.oid, 'EXECUTE'))
  ORDER BY 1`;
