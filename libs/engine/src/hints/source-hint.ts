import {
  HintgateError,
  matchesAny,
  type Json,
  type JsonObject,
  type Section,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { readerFor, type Hint, type HintResult } from '../hint';
import { noteStale, type Provenance } from '../outcome';
import type { StepContext, Task } from '../plan';
import type { SourceHandle } from '../sources/source-handle';
import { valueItem } from './value-forms';

/** A configured source as the hint of the same name. */
export function sourceHint(source: SourceHandle): Hint {
  const { name, description, params, dependsOn, grant, versioned, revision } = source.info;
  const version: Task<string | null> = {
    id: `version:${name}`,
    needs: [],
    touchesSource: true,
    run: async ({ work }) => {
      const { data } = await work.deadline.race(source.confirm(work.span));
      return data === null ? null : `${revision} ${data}`;
    },
  };
  return {
    name,
    description,
    params,
    dependsOn,
    weight: 2,
    availableTo: (caller) => matchesAny(caller.sources, grant),
    plan(context) {
      const dependencies = dependsOn.map((hint) => context.tasksOf(hint));
      const inputs = dependencies.map(({ result }) => result);
      const known = versioned && dependencies.every(({ stamps }) => stamps);
      return {
        result: {
          id: name,
          needs: versioned ? [version, ...inputs] : inputs,
          touchesSource: true,
          run: (step) => resolve(source, versioned ? version : undefined, inputs, step),
        },
        stamps: known
          ? [version, ...dependencies.flatMap(({ stamps }) => stamps ?? [])]
          : undefined,
        sources: [name, ...dependencies.flatMap(({ sources }) => sources)],
      };
    },
  };
}

/** A section as the JSON that it would be with no budget. */
function wholeValue({ items, single }: Section): Json {
  const values = items.map(({ forms }) => forms[0]?.json() ?? null);
  return single ? (values[0] ?? null) : values;
}

async function resolve(
  source: SourceHandle,
  version: Task<string | null> | undefined,
  inputs: Task<HintResult>[],
  step: StepContext,
): Promise<HintResult> {
  const { name } = source.info;
  const { tenant, scope, params: all } = step.request;
  const provenance: Provenance = { cached: true };
  const context: JsonObject = {};
  for (const task of inputs) {
    const { value, error } = step.outcomeOf(task);
    if (error) {
      const message = `It depends on "${task.id}", which failed. ${error.message}`;
      throw new HintgateError(error.kind, 'dependency_failed', message);
    }
    noteStale(provenance, value.stale);
    provenance.fleeting ||= value.fleeting;
    context[task.id] = wholeValue(value);
  }
  const params: JsonObject = {};
  for (const param of Object.keys(source.info.params))
    params[param] = all[param] as Json | undefined;
  const input = { params, context, tenant, scope };
  const { value, notes } = await source.read(
    {
      op: 'resolve',
      input,
      key: digest(input),
      version: version ? step.outcomeOf(version) : { value: null },
    },
    readerFor(step, provenance),
  );
  if (!Array.isArray(value)) {
    return { items: [valueItem(name, value, false)], single: true, notes, ...provenance };
  }
  const listed = value.slice(0, all.limit);
  // No item takes less than a token.
  const built = listed.slice(0, all.max_tokens);
  return {
    items: built.map((entry) => valueItem(name, entry, built.length > 1)),
    omitted: listed.length - built.length,
    notes,
    ...provenance,
  };
}
