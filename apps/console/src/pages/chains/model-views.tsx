import type { ChainFormat } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { useCall } from '../../api';
import { Choice, Field } from '../../parts/basics';
import { Await, Problem } from '../../parts/states';
import { setQuery } from '../../route';
import { ModelWindow } from './model-window';
import type { Place } from './place';

const FORMATS: ChainFormat[] = [
  'openai',
  'openai-responses',
  'anthropic',
  'gemini',
  'ai-sdk',
  'context',
];
const FIRST_BUDGET = 8000;
const TYPING_MS = 200;

/** Each view keeps its settings in the address, under names that end in its number. */
const VIEWS = [
  { number: 1, label: 'First model' },
  { number: 2, label: 'Second model' },
] as const;

function formatFor(model = ''): ChainFormat | undefined {
  if (/claude/i.test(model)) return 'anthropic';
  if (/gemini/i.test(model)) return 'gemini';
  return /gpt/i.test(model) ? 'openai' : undefined;
}

/** Reads a budget as people type one: 8000, 8,000 or 8k. Blank is no limit, and anything else NaN. */
function budgetOf(typed: string): number | undefined {
  const text = typed.normalize('NFKC').replace(/[\s,_]/g, '');
  if (!text) return undefined;
  const [, thousands] = /^(\d+(?:\.\d+)?)k$/i.exec(text) ?? [];
  if (thousands) return Math.round(Number(thousands) * 1000) || NaN;
  return (/^\d+$/.test(text) && Number(text)) || NaN;
}

interface ViewsProps {
  place: Place;
  version: string;
}

function ModelView({ place, version, view }: ViewsProps & { view: (typeof VIEWS)[number] }): VNode {
  const setting = (name: string): { value: string; onChange: (value: string) => void } => ({
    value: place.query[name + view.number] ?? '',
    onChange: (value) => setQuery({ [name + view.number]: value }),
  });
  const [model, format, budget] = [setting('model'), setting('format'), setting('budget')];
  const max_tokens = budgetOf(budget.value);
  const params = {
    ...place.address,
    model: model.value.trim() || undefined,
    format: format.value as ChainFormat,
    max_tokens,
    question: place.query.question?.trim() || undefined,
    explain: true,
  };
  const isValid = !Number.isNaN(max_tokens);
  const render = useCall('chain.render', isValid ? params : null, {
    afterMs: TYPING_MS,
    revision: version,
  });
  return (
    <section class="stack" aria-label={view.label}>
      <div class="model-settings">
        <Field label="Model or capability" list="models" placeholder="None" {...model} />
        <Choice label="Format" options={FORMATS} {...format} />
        <Field label="Tokens" placeholder="No limit" {...budget} />
      </div>
      {isValid ? (
        <Await on={{ ...render, data: render.error ? undefined : render.data }}>
          {(window) => <ModelWindow place={place} window={window} isStale={render.loading} />}
        </Await>
      ) : (
        <Problem>Give the tokens as a whole number above 0, such as 8000 or 8k.</Problem>
      )}
    </section>
  );
}

export function ModelViews({ place, version }: ViewsProps): VNode {
  const recent = useCall('chain.inspect', place.address);
  const objects = recent.data?.objects ?? [];
  const models = [
    ...new Set([
      ...objects.flatMap(({ audience }) => audience ?? []),
      ...objects.flatMap(({ model }) => model ?? []),
    ]),
  ];
  const isSet = VIEWS.every(({ number }) => place.query[`format${number}`]);
  useLayoutEffect(() => {
    if (isSet || !recent.data) return;
    const first = formatFor(models[0]) ?? 'openai';
    const formats = [first, formatFor(models[1]) ?? (first === 'openai' ? 'anthropic' : 'openai')];
    for (const [at, { number }] of VIEWS.entries()) {
      if (place.query[`format${number}`]) continue;
      setQuery({
        [`model${number}`]: models[at],
        [`format${number}`]: formats[at],
        [`budget${number}`]: FIRST_BUDGET,
      });
    }
  }, [isSet, recent.data]);

  const views = (): VNode => (
    <div class="stack">
      <datalist id="models">
        {models.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field
        label="Question"
        placeholder="Optional: it recalls the old turns that bear on it"
        value={place.query.question ?? ''}
        onChange={(question) => setQuery({ question })}
      />
      <div class="columns">
        {VIEWS.map((view) => (
          <ModelView key={view.number} place={place} version={version} view={view} />
        ))}
      </div>
    </div>
  );
  return <Await on={recent}>{() => isSet && views()}</Await>;
}
