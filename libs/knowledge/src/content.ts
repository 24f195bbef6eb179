import type { KnowledgeEntry } from '@hintgate/protocol';
import type { DbtProject } from './formats/dbt-project';

export interface FileToParse {
  path: string;
  bytes: Uint8Array;
  /** The config names it. In a folder, a file of no known format is passed over. */
  isNamed: boolean;
}

export interface Content {
  entries: KnowledgeEntry[];
  /** The file has Hintgate's own format. */
  isOwn?: true;
  /** A part of a dbt project, whose entries depend on the project's other files. */
  dbt?: DbtProject;
}

/** A fault names the file, and the line if there is one. */
export type Parsed =
  | { content: Content; fault?: undefined }
  | { content?: undefined; fault: string };

/** A file as it comes from the parsing thread: its entries travel as pages of JSON. */
export type Paged = Parsed & { pages: string[] };
