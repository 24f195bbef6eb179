/** How a database splits SQL into tokens. Each pattern is the source of a regular expression. */
export interface Syntax {
  comment: string;
  string: string;
  /** A quoted name. */
  name: string;
  /** A placeholder for a bound value. */
  param: string;
  /** A block comment may hold another. */
  nestsComments?: boolean;
}

/**
 * All that code outside an engine's folder knows of its SQL. It is plain data that a source's
 * description carries, so nothing looks a dialect up by name.
 */
export interface Dialect {
  /** The product's name, as people and models are told it. */
  title: string;
  /** Its `db.system.name` in OpenTelemetry's conventions. */
  system: string;
  syntax: Syntax;
  /** What a server's own settings may put in place of `syntax`, to read backslashes otherwise. */
  otherSyntaxes: Syntax[];
  /** Quotes whose text may be a name or a string, depending on its place or the server's mode. */
  ambiguousQuotes: string[];
  /** The schema that the catalogue leaves out of its tables' names, where that is fixed. */
  defaultSchema?: string;
  /** A dot in a name from the catalogue separates a schema from a table. */
  hasSchemas: boolean;
  /** A table's name or alias, selected as if it were a column, gives its whole row. */
  selectsWholeRows: boolean;
}
