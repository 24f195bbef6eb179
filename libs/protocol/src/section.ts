import type { HintgateError } from './errors';
import type { Json } from './json';

/** One way to show an item. A request calls only the function of its own format. */
export interface Form {
  /** One or more lines, with no line break at the end. */
  text(): string;
  /** Objects carry their `context_source`. */
  json(): Json;
}

/** What the packer keeps or cuts whole: a table, a document, a past query. */
export interface Item {
  source: string;
  /** A name that each form's text starts with, and that must stay first on its line. */
  name?: string;
  /** Richest first. The packer moves to leaner forms before it cuts an item. */
  forms: Form[];
  /** Its last form loses too much to be used for the sake of a later item. */
  hasLastResort?: boolean;
}

/** What one hint contributes to a reply. */
export interface Section {
  /** Best first. */
  items: Item[];
  /** Further items that were never built, since they could not have fitted. */
  omitted?: number;
  /** The source gave one value and not a list, and the reply keeps that shape. */
  single?: boolean;
  /** Short sentences for the model, such as a join path. */
  notes?: string[];
  /** It was made without something that the next request may have, so its reply is not kept. */
  isProvisional?: boolean;
  /** One of several sources failed, and the items are those of the rest. */
  failure?: HintgateError;
}
