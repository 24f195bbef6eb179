import type { Logger, Source, SourceInfo } from '@hintgate/protocol';
import * as z from 'zod';

/** Settings that every source takes. */
export const commonSettings = {
  description: z.string().optional().describe('What it holds, for the agents that list it.'),
  timeout_ms: z
    .int()
    .min(1)
    .default(10_000)
    .describe('The longest that one call or statement may take.'),
  max_age: z
    .number()
    .min(0)
    .default(0)
    .describe('Seconds for which a result may be reused where the source has no version.'),
  concurrency: z
    .int()
    .min(1)
    .optional()
    .describe(
      'The most calls at once, in each process. Callers wait in turns. Default: by type, such as 10 for a database server.',
    ),
  retries: z
    .int()
    .min(0)
    .max(5)
    .default(1)
    .describe('Further tries after a lost connection, within the timeout.'),
};

export type CommonSettings = z.output<z.ZodObject<typeof commonSettings>>;

/** What a kind says of one source. `location` is where its data lives, without credentials. */
export type Description = Pick<SourceInfo, 'role' | 'description' | 'concurrency'> &
  Partial<
    Pick<
      SourceInfo,
      'grant' | 'params' | 'dependsOn' | 'versioned' | 'dialect' | 'hide' | 'unmask' | 'knowledge'
    >
  > & { location: unknown };

export interface DescribeContext {
  name: string;
  /** Another configured source, such as the database of a `query`. */
  describe(name: string): Promise<SourceInfo>;
}

export interface OpenContext {
  info: SourceInfo;
  /** The config file's folder. A `path` setting is already absolute. */
  folder: string;
  log: Logger;
  /** Another source of this process, such as the database of a `query`. */
  open(name: string): Promise<Source>;
}

/** One folder here for each kind. `open` imports the driver, so that unused ones are never loaded. */
export interface SourceKind<Settings = CommonSettings> {
  /** Strict, with a literal `type`. */
  settings: z.ZodType<Settings> & z.ZodObject;
  /** A file on the command line with one of these endings, such as `.db`, is of this kind. */
  extensions?: string[];
  /** A URL on the command line with one of these schemes is of this kind. */
  schemes?: string[];
  /** Runs on gateways and workers, and touches no data. It throws if the settings make no sense. */
  describe(settings: Settings, context: DescribeContext): Description | Promise<Description>;
  /** Runs where steps run. Throws if this host lacks the file or folder, and says which. */
  check?(settings: Settings): void;
  open(settings: Settings, context: OpenContext): Promise<Source>;
}
