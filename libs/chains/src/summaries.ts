import { randomUUID } from 'node:crypto';
import {
  invalidParams,
  type Call,
  type ChainName,
  type ChainParams,
  type ChainReader,
  type ChainStore,
  type ChainWriter,
  type Entry,
  type ResultOf,
  type Summary,
  type SummaryNeeds,
  type View,
} from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import { countTokensPaced } from '@hintgate/text/tokens';
import { sameJson } from './formats/patch';
import { refusal } from './refusals';
import { unitsAround, type Unit } from './units';
import { currentEntry, isGone, isLeftBehind, isPinned, unitOf } from './views';

type Params = ChainParams<'chain.summarize'>;
type Coverage = Omit<Summary, 'id' | 'tokens'>;

const OBJECTS_AT_ONCE = 2000;
const MOST_AUDIENCES = 100;

/** What a view needs in order to see this unit too. */
function alsoNeeding(needs: SummaryNeeds, unit: Unit): SummaryNeeds {
  const { audiences, roles } = needs;
  for (const { role, traits } of unit) {
    const { audience } = traits;
    if (!roles.includes(role)) roles.push(role);
    if (audience && !audiences.some((each) => sameJson(each, audience))) audiences.push(audience);
  }
  if (unit.some(isPinned)) return needs;
  const [{ position, traits }] = unit;
  const { metadata = {} } = traits;
  const shared = Object.entries(needs.metadata ?? metadata).filter(([key, value]) =>
    sameJson(metadata[key], value),
  );
  const from = Math.min(needs.from ?? position, position);
  return { audiences, roles, from, metadata: Object.fromEntries(shared) };
}

/** Whether the view may see every object that the summary covers. */
export function maySee(view: View, { needs, last }: Summary): boolean {
  const { reader, roles, from = 0, to = Infinity, where = {} } = view;
  const { metadata = where } = needs;
  return (
    (!reader || needs.audiences.every((names) => names.some((name) => reader.includes(name)))) &&
    (!roles || needs.roles.every((role) => roles.includes(role))) &&
    from <= (needs.from ?? from) &&
    to >= last &&
    Object.entries(where).every(([key, value]) => sameJson(metadata[key], value))
  );
}

/** Reads the outline of every object in the range, so that no render has to. */
async function coverageOf(chain: ChainReader, { from, to }: Params): Promise<Coverage> {
  const last = (await unitOf(chain, await currentEntry(chain, to))).at(-1)!;
  const [first] =
    from === undefined
      ? ((await chain.entries([[0, 1]])) as [Entry])
      : await unitOf(chain, await currentEntry(chain, from));
  if (first.position > last.position)
    throw invalidParams('bad_range', `"${from}" comes after "${to}". Swap from and to.`);

  let needs: SummaryNeeds = { audiences: [], roles: [] };
  const pace = new Pace();
  for (let start = first.position; start <= last.position; start += OBJECTS_AT_ONCE) {
    const end = Math.min(start + OBJECTS_AT_ONCE, last.position + 1);
    for (const unit of await unitsAround(chain, await chain.entries([[start, end]]))) {
      if (pace.due) await pace.pause();
      if (isLeftBehind(chain, unit)) continue;
      // Its text can still be read, so the summary may tell of it. That of a deleted one cannot.
      const hidden = unit.find(({ status }) => status === 'hidden');
      if (hidden) {
        const remedy = 'Summarize the ranges on either side of it, or restore or delete it first.';
        throw refusal(hidden, `No model may see a summary that covers it. ${remedy}`);
      }
      const readable = unit.filter((entry) => !isGone(entry));
      if (readable.length > 0) needs = alsoNeeding(needs, readable as Unit);
      if (needs.audiences.length > MOST_AUDIENCES) {
        const message = `A summary may cover up to ${MOST_AUDIENCES} different audiences. Summarize a shorter range.`;
        throw invalidParams('too_many_audiences', message);
      }
    }
  }
  return { from: first.id, to: last.id, first: first.position, last: last.position, needs };
}

export async function summarize(
  store: ChainStore,
  name: ChainName,
  params: Params,
  { deadline }: Call,
): Promise<ResultOf<'chain.summarize'>> {
  const text = params.text.toWellFormed();
  const tokens = await countTokensPaced(text, new Pace());
  const versionOf = ({ state }: ChainReader): string =>
    [state.key, state.revision, state.rewrites].join();
  // A long range is read before the lock is taken, and again only if the chain was edited meanwhile.
  const before = await store.read(name, async (chain) => ({
    version: versionOf(chain),
    coverage: await coverageOf(chain, params),
  }));
  return store.write(name, { deadline }, async (chain) => {
    const isCurrent = versionOf(chain) === before.version;
    const coverage = isCurrent ? before.coverage : await coverageOf(chain, params);
    await chain.addSummary({ ...coverage, id: randomUUID(), tokens }, text);
    return { from: coverage.from, to: coverage.to, tokens };
  });
}

/**
 * Keeps summaries true to an object that was just changed. One that may tell of text that is gone
 * is withdrawn, and any other is from now on kept from the views that cannot see the object.
 */
export async function followChange(
  chain: ChainWriter,
  entry: Entry,
  textChanged: boolean,
): Promise<void> {
  const unit = await unitOf(chain, entry);
  const isWithdrawn = textChanged || isGone(entry);
  for (const member of unit) {
    await chain.reviseSummaries(member, (summary) =>
      isWithdrawn ? undefined : { ...summary, needs: alsoNeeding(summary.needs, unit) },
    );
  }
}
