import { clip } from '@hintgate/text/clip';
import { groupBy } from '@hintgate/text/group-by';
import type { Pace } from '@hintgate/text/pace';
import { countTokens } from '@hintgate/text/tokens';
import type { Action, Touched } from './actions';

const TOOLS_HEADING = 'Tools called there, with the files and ids that they touched:';
const FAILURES_HEADING = 'Latest calls that failed there:';
const MOST = { tools: 40, toolChars: 80, failures: 12, namesTried: 2000 };
/** Shares of the record's room. */
const SHARE = { tools: 0.3, failures: 0.3, mentioned: 0.15 };
const KINDS: Touched['kind'][] = ['written', 'given', 'mentioned'];

interface Use {
  tool: string;
  calls: number;
  failures: number;
  /** Each name once, the latest first. */
  touched: Touched[];
}

/** Stored text stays one word or one quotation, so that it cannot pose as a line of the record. */
const quoted = (text: string): string =>
  /^[^\s\p{Cc},"]+$/u.test(text) ? text : JSON.stringify(text);

function useOf([tool, actions]: [string, Action[]]): Use {
  const touched = new Map<string, Touched>();
  for (const each of actions.toReversed().flatMap((action) => action.touched)) {
    const known = touched.get(each.name);
    if (!known || KINDS.indexOf(each.kind) < KINDS.indexOf(known.kind))
      touched.set(each.name, each);
  }
  const failures = actions.filter(({ failure }) => failure).length;
  return { tool, calls: actions.length, failures, touched: [...touched.values()] };
}

const labelOf = ({ tool, calls, failures }: Use): string =>
  `- ${quoted(clip(tool, MOST.toolChars))} ×${calls}${failures > 0 ? ` (${failures} failed)` : ''}`;

/** The tools take turns, so that a busy one cannot crowd out the few names of another. */
function inTurns(uses: Use[], kind: Touched['kind']): Touched[] {
  return uses
    .flatMap((use) =>
      use.touched.filter((each) => each.kind === kind).map((each, turn) => ({ each, turn })),
    )
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MOST.namesTried)
    .map(({ each }) => each);
}

function failureLines(actions: Action[]): string[] {
  const lines = new Map<string, string>();
  for (const { tool, failure } of actions.toReversed()) {
    if (!failure || lines.size === MOST.failures) continue;
    const { id, asked, message } = failure;
    const name = quoted(clip(tool, MOST.toolChars));
    const line = `${name} ${JSON.stringify(asked)} gave ${JSON.stringify(message)}`;
    if (!lines.has(line)) lines.set(line, `- id ${JSON.stringify(id)}: ${line}`);
  }
  return [...lines.values()];
}

/** What these calls did, in about `room` tokens at most. Files that were written to come first. */
export async function recordOf(actions: Action[], room: number, pace: Pace): Promise<string> {
  let left = room - countTokens(`${TOOLS_HEADING}\n${FAILURES_HEADING}\n`);

  /** The first of these items, as many as fit. `extra` is for what separates and follows each. */
  async function take<Item>(
    items: Item[],
    textOf: (item: Item) => string,
    most = left,
    extra = 2,
  ): Promise<Item[]> {
    const floor = Math.max(0, left - most);
    for (const [at, item] of items.entries()) {
      if (pace.due) await pace.pause();
      const cost = countTokens(textOf(item)) + extra;
      if (left - cost < floor) return items.slice(0, at);
      left -= cost;
    }
    return items;
  }

  const all = [...groupBy(actions, ({ tool }) => tool)]
    .map(useOf)
    .sort((a, b) => b.calls - a.calls);
  const uses = await take(all.slice(0, MOST.tools), labelOf, Math.max(40, room * SHARE.tools), 8);
  if (uses.length === 0) return '';
  const nameOf = ({ name }: Touched): string => quoted(name);
  const written = await take(inTurns(uses, 'written'), nameOf);
  const failures = await take(failureLines(actions), String, room * SHARE.failures);
  const given = await take(inTurns(uses, 'given'), nameOf);
  const mentioned = await take(inTurns(uses, 'mentioned'), nameOf, room * SHARE.mentioned);
  const shown = new Set([...written, ...given, ...mentioned]);

  const lines = uses.map((use) => {
    const names = use.touched
      .filter((each) => shown.has(each))
      .map(nameOf)
      .reverse();
    const more = use.touched.length - names.length;
    if (names.length === 0) return labelOf(use);
    return `${labelOf(use)}: ${names.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
  });
  if (all.length > uses.length) lines.push(`- ${all.length - uses.length} more tools`);
  if (failures.length > 0) lines.push(FAILURES_HEADING, ...failures.reverse());
  return [TOOLS_HEADING, ...lines].join('\n');
}
