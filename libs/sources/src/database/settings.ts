import * as z from 'zod';

const patterns = z.array(z.string().min(1)).default([]);

/** Settings that every database takes. In a pattern, `*` stands for any text. */
export const databaseSettings = {
  hide: patterns.describe(
    'Tables and columns that no context shows and no SQL can read: users.password_hash, audit_*, *.ssn.',
  ),
  unmask: patterns.describe('Columns whose values are shown unmasked: users.email.'),
  include: patterns.describe('If given, context covers only these tables.'),
  exclude: patterns.describe('Tables left out of context. SQL can still read them.'),
  knowledge: z
    .union([
      z.array(z.string().min(1)),
      z
        .string()
        .min(1)
        .transform((path) => [path]),
    ])
    .optional()
    .describe("Files or folders of team knowledge: Hintgate's own, dbt, Ossie or Snowflake."),
};

export type DatabaseSettings = z.output<z.ZodObject<typeof databaseSettings>>;
