import type { Item, Section } from '@hintgate/protocol';
import type { OpenDatabase } from '../database/database';
import type { Focus } from '../database/focus';
import type { Hint } from '../hint';
import type { Layer } from '../knowledge/layer';
import { fromLayers, type Layers, type Recalled, soundOnes } from '../knowledge/recall';
import type { Resolved } from '../knowledge/resolve';
import { valueOf } from '../outcome';
import { derivedStep, type StepContext } from '../plan-step';
import { deprecationItem, entryItem } from './knowledge-forms';

/** How many of each a request gets without `limit`. Terms and queries are those of one with no question. */
const USUAL = { rules: 20, terms: 10, queries: 3 };
/** A verified query this much like the question comes before the definitions. */
const LEADING = 0.6;
export const knowledgeHint: Hint = {
  name: 'knowledge',
  description: "The team's verified queries, terms and rules",
  weight: 3,
  local: true,
  onlyIfAny: true,
  availableTo: ({ databases }) => databases.length > 0,
  isDefault: () => true,
  plan: ({ focus }) =>
    derivedStep({
      id: 'knowledge',
      needs: [focus],
      run: ([focused], context) => sectionOf(valueOf(focused), context),
    }),
};

/** One database's knowledge, and the tables of that database that the request is about. */
interface Setting {
  layers: Layers;
  source: string;
  tables: string[];
  context: StepContext;
}

function pick(
  { layers, source }: Setting,
  find: (layer: Layer) => readonly Resolved[],
): Recalled[] {
  const found = fromLayers(layers, source, (layer) =>
    [...new Set(find(layer))].map((item) => ({ item })),
  );
  return found.map(({ item }) => item);
}

/** All of them if they are few. Otherwise those on the request's tables and words come first. */
function rulesFor(setting: Setting): { rules: Recalled[]; more: number } {
  const { question = '', limit = 0 } = setting.context.request.params;
  const most = Math.max(limit, USUAL.rules);
  const rules = pick(setting, ({ rules: all, ruleIndex }) =>
    all.length <= most
      ? all
      : [
          ...ruleIndex
            .similarTo(question)
            .slice(0, most / 2)
            .map(({ item }) => item),
          ...setting.tables.flatMap((table) => ruleIndex.about(table).slice(0, most)),
          ...all.filter(({ tables }) => tables.length === 0).slice(0, most),
        ],
  ).slice(0, most);
  const { files, accepted, proposed } = setting.layers;
  const count = files.rules.length + accepted.rules.length + proposed.rules.length;
  return { rules, more: count > most ? count - rules.length : 0 };
}

/** With no question to go by: the terms and queries of the tables in focus, or else the first ones. */
async function withoutQuestion(setting: Setting): Promise<Recalled[]> {
  const { layers, tables, context } = setting;
  const ofKind = (
    list: 'terms' | 'queries',
    index: 'termIndex' | 'queryIndex',
  ): Promise<Recalled[]> => {
    const most = context.request.params.limit ?? USUAL[list];
    const candidates = pick(setting, (layer) =>
      tables.length === 0
        ? layer[list].slice(0, 2 * most)
        : tables.flatMap((table) => layer[index].about(table).slice(0, 2 * most)),
    );
    return soundOnes(candidates, most, layers, context);
  };
  return [...(await ofKind('queries', 'queryIndex')), ...(await ofKind('terms', 'termIndex'))];
}

/** Proposals that would change how tables are ranked and joined are only stated, until they are accepted. */
const proposalsOn = (setting: Setting): Recalled[] =>
  pick(setting, (layer) =>
    (layer === setting.layers.proposed ? layer.annotations : []).filter(
      ({ entry, tables }) =>
        (entry.kind === 'join' || (entry.kind === 'table' && entry.deprecated)) &&
        tables.some((table) => setting.tables.includes(table)),
    ),
  );

async function itemsOf(
  { knowledge: { layers }, snapshot, ranking }: OpenDatabase,
  focus: Focus,
  context: StepContext,
): Promise<{ ranked: [rank: number, item: Item][]; moreRules: number; moreOthers: number }> {
  if (!layers) return { ranked: [], moreRules: 0, moreOthers: 0 };
  const { name: source, dialect } = snapshot;
  const chosen = focus.tables.filter((one) => one.source === source && one.role !== 'overview');
  const { question } = context.request.params;
  const central = chosen.filter(({ role }) => question || role === 'pinned');
  const setting = { layers, source, context, tables: central.map(({ table }) => table.name) };
  const recalled = question
    ? focus.recalled.filter((one) => one.source === source && one.entry.kind !== 'table')
    : await withoutQuestion(setting);
  const { rules, more } = rulesFor(setting);
  const rankOf = ({ entry, isVerified, strength }: Recalled): number =>
    !isVerified ? 4 : entry.kind !== 'query' ? 2 : strength >= LEADING ? 0 : 3;
  const named = new Set([...setting.tables, ...recalled.flatMap(({ tables }) => tables)]);
  const deprecated = [...named].flatMap((name) => {
    const table = ranking.index.find(name);
    return table?.deprecated ? [table] : [];
  });
  return {
    ranked: [
      ...deprecated.map((table): [number, Item] => [1, deprecationItem(table, source)]),
      ...[...recalled, ...rules, ...proposalsOn(setting)].map((one): [number, Item] => [
        rankOf(one),
        entryItem(one.entry, { tables: one.tables, isVerified: one.isVerified, source, dialect }),
      ]),
    ],
    moreRules: more,
    moreOthers: question ? 0 : unlisted(setting, recalled.length),
  };
}

/** How many terms and queries a request that is about nothing in particular is not shown. */
function unlisted(
  { layers: { files, accepted, proposed }, tables }: Setting,
  shown: number,
): number {
  if (tables.length > 0) return 0;
  const counts = [files, accepted, proposed].map((one) => one.terms.length + one.queries.length);
  return counts.reduce((sum, count) => sum + count) - shown;
}

async function sectionOf(focus: Focus, context: StepContext): Promise<Section> {
  const all = await Promise.all(focus.databases.map((one) => itemsOf(one, focus, context)));
  const [rules, others] = (['moreRules', 'moreOthers'] as const).map((name) =>
    all.reduce((sum, one) => sum + one[name], 0),
  );
  const notes = [
    rules && `[${rules} more rules are about other tables or words; raise limit for them]`,
    others && `[Up to ${others} more terms and queries; ask a question, or raise limit for them]`,
  ].filter((note) => typeof note === 'string');
  return {
    items: all
      .flatMap(({ ranked }) => ranked)
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item),
    notes: notes.length > 0 ? notes : undefined,
    failure: focus.databases.find(({ knowledge }) => knowledge.failure)?.knowledge.failure,
  };
}
