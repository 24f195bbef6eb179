import type { Catalogue, TableProfile, Rows } from './catalogue';
import type { Json, JsonObject } from './json';
import type { DatabaseVersion, Feed, FeedEntry, PastStatements, Review, Statement } from './source';

/** Everything that can be asked of a source. Inputs and outputs are JSON, and all are reads. */
export interface Operations {
  version: { input: null; output: DatabaseVersion };
  catalogue: { input: null; output: Catalogue };
  estimates: { input: string[]; output: (number | null)[] };
  sample: { input: string; output: Rows };
  profile: { input: string; output: TableProfile };
  query: { input: Statement; output: Rows };
  review: { input: null; output: Review };
  statements: { input: null; output: PastStatements };
  resolve: {
    input: { params: JsonObject; context: JsonObject; tenant: string; scope: string };
    output: { value: Json; notes: string[] };
  };
  list: { input: string | null; output: Awaited<ReturnType<Feed['list']>> };
  read: { input: string[]; output: FeedEntry[] };
}

export type Operation = keyof Operations;
export type Output<Op extends Operation> = Operations[Op]['output'];

/** One operation on one source: what a dispatcher carries. A step of a plan may send several. */
export interface Step<Op extends Operation = Operation> {
  source: string;
  /** The source's `revision`: a step runs only where the source has the same settings. */
  revision: string;
  op: Op;
  input: Operations[Op]['input'];
}
