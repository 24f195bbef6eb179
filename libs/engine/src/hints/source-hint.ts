import {
  HintgateError,
  isGranted,
  type Json,
  type JsonObject,
  type Section,
} from '@hintgate/protocol';
import { mapPaced } from '@hintgate/text/pace';
import type { Hint } from '../hint';
import type { Outcome } from '../outcome';
import { derivedStep, uncachedStep, type StepContext } from '../plan-step';
import { versionOf, type SourceHandle } from '../sources/source-handle';
import { valueItem } from './value-forms';

/** Each item takes memory out of proportion to a short value, so a longer list is cut here. */
const MOST_ITEMS = 100_000;

/** A configured source as the hint of the same name. */
export function sourceHint(source: SourceHandle): Hint {
  const { name, description, params, dependsOn, versioned } = source.info;
  return {
    name,
    description,
    params,
    dependsOn,
    weight: 2,
    availableTo: (_readable, { sources }) => isGranted(sources, source.info),
    plan({ stepOf }) {
      const common = { id: name, callsSource: true, sources: [name] };
      const dependencies = dependsOn.map(stepOf);
      if (!versioned) {
        return uncachedStep({
          ...common,
          needs: dependencies,
          run: (sections, context) => resolve(source, { value: null }, sections, context),
        });
      }
      return derivedStep({
        ...common,
        needs: [source.version, ...dependencies],
        run: ([versions, ...sections], context) =>
          resolve(source, versionOf('data', versions), sections, context),
      });
    },
  };
}

/** A dependency's section as the JSON that it would be with no budget. */
async function wholeValue(hint: string, { value, error }: Outcome<Section>): Promise<Json> {
  if (error) {
    const message = `It depends on "${hint}", which failed. ${error.message}`;
    throw new HintgateError(error.kind, 'dependency_failed', message);
  }
  const values = await mapPaced(value.items, ({ forms }) => forms[0]?.json() ?? null);
  return value.single ? (values[0] ?? null) : values;
}

async function resolve(
  source: SourceHandle,
  version: Outcome<string | null>,
  sections: Outcome<Section>[],
  step: StepContext,
): Promise<Section> {
  const { name, dependsOn } = source.info;
  const { tenant, scope, params: all } = step.request;
  const context: JsonObject = {};
  for (const [at, hint] of dependsOn.entries())
    context[hint] = await wholeValue(hint, sections[at]!);
  const params: JsonObject = {};
  for (const param of Object.keys(source.info.params))
    params[param] = all[param] as Json | undefined;

  // The report says whether this source was asked, whatever was done for its dependencies.
  step.provenance.cached = true;
  const input = { params, context, tenant, scope };
  const { value, notes } = await source.read({ op: 'resolve', input }, version, step);
  if (!Array.isArray(value)) return { items: [valueItem(name, value, false)], single: true, notes };

  const wanted = Math.min(value.length, all.limit ?? Infinity);
  // No item takes less than a token.
  const built = value.slice(0, Math.min(wanted, all.max_tokens, MOST_ITEMS));
  return {
    items: await mapPaced(built, (entry) => valueItem(name, entry, built.length > 1)),
    omitted: wanted - built.length,
    notes,
  };
}
