export const wordSet = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const STARTS_QUERY = wordSet('select with table values');
export const JOINS_QUERIES = wordSet('union intersect except');
export const BEFORE_TABLE = wordSet('from join straight_join table describe');
export const TABLE_MODIFIERS = wordSet('only lateral');
export const SELECT_MODIFIERS = wordSet('distinct all distinctrow straight_join sql_no_cache');

/** Each ends a list of select items or of tables. */
export const STARTS_CLAUSE = wordSet(`where group having order limit offset fetch for window qualify
  union intersect except values returning set into ;`);

/** These may follow a table, and are then no alias of it. */
export const AFTER_TABLE = wordSet(`inner left right full outer cross natural use force ignore
  indexed partition tablesample`);

/** Each is a value or ends one, so a name after it is an alias. */
export const ENDS_VALUE = wordSet('end null true false');

/** Words that are taken for no column, function or alias unless they are quoted. */
export const RESERVED: ReadonlySet<string> = new Set([
  ...wordSet(`select distinct all as from join straight_join on using where group by having order
    asc desc limit union intersect except with recursive table values and or not in is exists between
    like ilike glob regexp escape collate case when then else over interval any inner outer cross
    natural lateral within`),
  ...ENDS_VALUE,
]);
