// Divides the tables of a request between `schema`, `outline` and the line that only names them.
import type { ContextParams, Item, Section } from '@hintgate/protocol';
import type { ChosenTable, LikelyTable } from '@hintgate/relevance/tables/selection';
import { Pace } from '@hintgate/text/pace';
import type { Focus } from '../database/focus';
import { type Measure, measureOf } from '../pack/measures';
import { otherTablesLine, outlinesIn } from './outline-forms';
import { withCodesOnly, withoutTypes } from './table-forms';
import { assignTiers, type Claimant, LEAST_DESCRIBED, WORTH } from './tiers';

/** A table that `schema` could describe. */
export interface Describable {
  chosen: ChosenTable;
  item: Item;
}

export interface Division {
  described: Describable[];
  /** Its note names the tables that are in neither. */
  outline: Section;
  isTight: boolean;
}

/** The share of the budget that tables take. The rest is for headings, notes and the other hints. */
const TABLES_SHARE = 0.92;
/** Headings and notes do not shrink with a small budget: so many tokens are kept for them, up to such a share. */
const FRAME = { tokens: 60, share: 0.3 };
/** The most that the line of names takes: so many tokens, and such a share of the budget. */
const NAMES = { brief: 36, usual: 200, broad: 2000, share: 0.1, keptShare: 0.03 };
/** The same table takes about three times the tokens as JSON, and is worth no less for that. */
const FORMAT_SCALE = { text: 1, json: 3 };
/** No table's name takes fewer tokens, nor any outline of one. */
const LEAST_TOKENS = { name: 1, outline: 8 };

/** For a reply with no outline: the line that names the tables after the first so many. */
export function otherTablesAfter(
  described: number,
  focus: Focus,
  budget: number,
  isBroad: boolean,
): string | undefined {
  const tokens = isBroad
    ? Math.min(NAMES.broad, budget / 2)
    : Math.min(NAMES.brief, NAMES.share * budget);
  const most = Math.floor(tokens / LEAST_TOKENS.name);
  const others = [...focus.tables.slice(described, described + most), ...focus.others(most)];
  return otherTablesLine(others, focus.tableCount - described, tokens, focus.databases.length > 1);
}

const isAskedFor = (
  { role }: ChosenTable,
  { limit, relevance_threshold }: ContextParams,
): boolean => role === 'pinned' || (limit ?? relevance_threshold) !== undefined;

/** The tables up to the last that could be described, so that no other is written out in vain. */
export function worthDescribing(tables: ChosenTable[], params: ContextParams): ChosenTable[] {
  const last = tables.findLastIndex(
    (one) => isAskedFor(one, params) || one.chance * FORMAT_SCALE[params.format] >= LEAST_DESCRIBED,
  );
  return tables.slice(0, Math.max(0, last) + 1);
}

/** `describable` are the likeliest tables in their order, or none if `schema` was not asked for. */
export async function divide(
  focus: Focus,
  describable: Describable[],
  params: ContextParams,
): Promise<Division> {
  const { max_tokens: budget, format, limit, relevance_threshold: threshold } = params;
  const pace = new Pace();
  // As JSON, the richest form repeats the whole table as DDL, which is the first thing to go.
  const measured = ({ forms }: Item): Measure =>
    measureOf((format === 'json' && forms[1]) || forms[0]!, format);
  const known = (item: Item): number | undefined => measured(item).known(budget);
  const counted = (item: Item): Promise<number> => measured(item).count(budget, pace);
  const most = NAMES.usual + Math.ceil(budget / LEAST_TOKENS.outline);
  const tables = (focus.tables as LikelyTable[])
    .concat(focus.others(most))
    .slice(0, Math.max(most, describable.length));
  const isOverview = focus.tables[0]?.role === 'overview';
  const spendAll = isOverview || threshold === 0;
  const scale = FORMAT_SCALE[format];
  const outlinesOf = outlinesIn(focus.databases);
  /** The places in `tables` of those that claim room. */
  const weighed: number[] = [];
  const claimants: Claimant[] = [];
  for (let at = 0; at < tables.length; at++) {
    const likely = tables[at]!;
    const outlines = outlinesOf(likely);
    let tokens = outlines.tokens[format][likely.id];
    // Each name takes a token at the least, so most unlikely tables need no counting.
    const isWorthIt = scale * likely.chance * WORTH.names > (tokens ?? likely.table.columns.length);
    if (!isWorthIt && !spendAll && at >= describable.length) continue;
    if (tokens === undefined) {
      const outline = outlines.of(likely);
      tokens = known(outline) ?? (await counted(outline));
      outlines.tokens[format][likely.id] = measured(outline).tokens;
    }
    weighed.push(at);
    claimants.push({
      chance: likely.chance * scale,
      outlineTokens: 1 + tokens,
      codedTokens: undefined,
      describedTokens: undefined,
      isFirst: false,
    });
  }
  for (const [at, { chosen, item }] of describable.entries()) {
    const coded = withCodesOnly(item);
    const claimant = claimants[at]!;
    claimant.describedTokens = 1 + (known(item) ?? (await counted(item)));
    claimant.codedTokens = coded && 1 + (known(coded) ?? (await counted(coded)));
    claimant.isFirst = at === 0 || isAskedFor(chosen, params);
    if (pace.due) await pace.pause();
  }
  const frameTokens = format === 'text' ? Math.min(FRAME.tokens, FRAME.share * budget) : 0;
  const keptForNames = NAMES.keptShare * budget;
  const { tiers, left, isTight } = assignTiers(
    claimants,
    Math.min(TABLES_SHARE * budget, budget - frameTokens) - keptForNames,
    spendAll,
  );

  const described: Describable[] = [];
  for (const [at, { chosen, item }] of describable.entries())
    if (tiers[at] === 'described') described.push({ chosen, item });
    else if (tiers[at] === 'coded') described.push({ chosen, item: withoutTypes(item) });
  const isShown = Array<boolean>(tables.length);
  const items: Item[] = [];
  weighed.forEach((place, at) => {
    const likely = tables[place]!;
    const isOutlined = tiers[at] === 'outlined' && items.length < (limit ?? Infinity);
    if (isOutlined) items.push(outlinesOf(likely).of(likely));
    isShown[place] = isOutlined || tiers[at] === 'described' || tiers[at] === 'coded';
  });
  const nameTokens = Math.min(isOverview ? NAMES.broad : NAMES.usual, keptForNames + left);
  const rest = tables.filter((_likely, place) => !isShown[place]);
  const otherTables = otherTablesLine(
    rest,
    focus.tableCount - described.length - items.length,
    nameTokens,
    focus.databases.length > 1,
  );
  return { described, outline: { items, notes: otherTables ? [otherTables] : [] }, isTight };
}
