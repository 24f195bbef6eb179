// Hosting platforms keep their own tables beside a team's: sign-ins, secrets, job logs.

/** No team would choose one of these names for itself. */
const RESERVED = String.raw`^(supabase_\w+|pgsodium\w*|pgbouncer|neon|neon_\w+|_?timescaledb_\w+|hdb_(catalog|views)|_heroku|heroku_ext|rdsadmin|rds_tools|aws_(commons|s3|lambda)|google_vacuum_mgmt|crdb_internal)$`;

/** These are Supabase's only on a server that shows its signs. */
const SUPABASE = String.raw`^(auth|storage|_?realtime|_analytics|vault|extensions|graphql(_public)?|net|cron)$`;

const IS_SUPABASE = `(SELECT bool_or(rolname ~ '^supabase_')
    OR count(*) FILTER (WHERE rolname IN ('anon', 'authenticated')) = 2 FROM pg_roles)`;

/** A condition on `nspname`. The first schema of the search path was chosen, and so is the team's. */
export const IS_PLATFORM_SCHEMA = `(nspname ~ '${RESERVED}' OR (nspname ~ '${SUPABASE}' AND ${IS_SUPABASE}))
  AND nspname IS DISTINCT FROM current_schema()`;
