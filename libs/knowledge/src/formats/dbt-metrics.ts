// A metric becomes a term that states its definition. No query is built from it.
import type { KnowledgeEntry } from '@hintgate/protocol';
import { type DbtProject, type Names, type Resource, synonymsOf } from './dbt-project';
import { aggregated, type Fields, fieldsOf, membersOf, sentences, textOf, textsOf } from './fields';

const FILTER_CALL = /\{\{\s*(?:Time)?(?:Dimension|Entity|Metric)\(\s*['"]([^'"]+)['"][^}]*\}\}/g;
/** A metric that is made of others states theirs too, to this depth. */
const DEEPEST = 3;

interface Definition {
  /** Where the metric is one aggregate. */
  sql?: string;
  /** The rest of it, in words. */
  notes: string[];
  tables: string[];
}

/** A measure or another metric is given by its name alone, or as a mapping that has it. */
const inputOf = (value: unknown): Fields =>
  typeof value === 'string' ? { name: value } : fieldsOf(value);

class Metrics {
  readonly #metrics = new Map<unknown, Fields>();
  readonly #measures = new Map<unknown, Fields>();
  readonly #dimensions = new Map<string, string>();

  constructor(
    { metrics, semanticModels }: DbtProject,
    private readonly names: Names,
  ) {
    for (const { fields } of metrics) this.#metrics.set(fields.name, fields);
    for (const { fields } of semanticModels) {
      for (const measure of membersOf(fields.measures))
        this.#measures.set(measure.name, { ...measure, model: fields.model });
      const entities = membersOf(fields.entities).filter(({ type }) => type !== 'foreign');
      const owners = textsOf([fields.primary_entity, ...entities.map(({ name }) => name)]);
      for (const { name, expr } of membersOf(fields.dimensions))
        for (const owner of owners)
          this.#dimensions.set(`${owner}__${textOf(name)}`, textOf(expr ?? name) ?? '');
    }
  }

  define(metric: Fields, depth = 0): Definition {
    const settings = { ...metric, ...fieldsOf(metric.type_params) };
    const { measure, numerator, denominator, window, grain_to_date } = {
      ...settings,
      ...fieldsOf(settings.cumulative_type_params),
    } as Fields;
    const aggregate = this.#aggregateOf(this.#measures.get(inputOf(measure).name) ?? settings);
    const conditions = [metric, inputOf(measure)].flatMap((one) => this.#conditionsOf(one));
    const notes = conditions.length > 0 ? [`Only where ${conditions.join(' AND ')}`] : [];
    if (metric.type === 'cumulative') {
      const count = textsOf(window)
        .concat(textsOf(Object.values(fieldsOf(window))))
        .join(' ');
      const toDate = textOf(grain_to_date) && `the ${textOf(grain_to_date)} to date`;
      notes.push(`A running total over ${count || toDate || 'all time'}`);
    }
    if (aggregate) return { ...aggregate, notes };

    const listed = settings.metrics ?? settings.input_metrics ?? settings.input_metric;
    const inputs = (numerator ? [numerator, denominator] : [listed ?? []].flat()).map(inputOf);
    const formula = numerator
      ? textsOf(inputs.map(({ name }) => name)).join(' / ')
      : textOf(settings.expr ?? settings.expression);
    const parts = depth < DEEPEST ? inputs.map((input) => this.#defineInput(input, depth)) : [];
    return {
      notes: [
        ...(formula ? [`It is ${formula}`] : []),
        ...parts.flatMap((part) => part.notes),
        ...notes,
      ],
      tables: [...new Set(parts.flatMap((part) => part.tables))],
    };
  }

  #defineInput(input: Fields, depth: number): Definition {
    const metric = this.#metrics.get(input.name) ?? { measure: input.name };
    const { sql, notes, tables } = this.define(metric, depth + 1);
    const offset = textsOf(input.offset_window).concat(
      textsOf(Object.values(fieldsOf(input.offset_window))),
    );
    const conditions = this.#conditionsOf(input);
    const qualifiers = [
      ...notes,
      ...(conditions.length > 0 ? [`Only where ${conditions.join(' AND ')}`] : []),
      ...(offset.length > 0 ? [`From ${offset.join(' ')} earlier`] : []),
    ];
    const what = sql
      ? `${sql}${tables[0] ? ` over ${tables[0].split('.').at(-1)}` : ''}`
      : 'a metric';
    const aside = qualifiers.length > 0 ? ` (${sentences(...qualifiers)})` : '';
    return { notes: [`${textOf(input.alias ?? input.name)} is ${what}${aside}`], tables };
  }

  /** Of a measure, or of a metric that is its own measure, as before dbt 1.6 and since 1.12. */
  #aggregateOf(fields: Fields): Pick<Definition, 'sql' | 'tables'> | undefined {
    const inner = fieldsOf(fields.metric_aggregation_params);
    const isOld = fields.sql !== undefined && fields.type !== 'expression';
    const method = textOf(
      fields.agg ?? inner.agg ?? fields.calculation_method ?? (isOld ? fields.type : undefined),
    );
    if (!method || method === 'derived') return undefined;
    const expression = textOf(fields.expr ?? fields.expression ?? fields.sql ?? fields.name) ?? '';
    const share = textsOf(fieldsOf(fields.agg_params).percentile);
    return {
      sql: aggregated(method, [expression, ...share].join(', ')),
      tables: textsOf(this.names.tableOf(fields.model)),
    };
  }

  #conditionsOf({ filter, filters }: Fields): string[] {
    const templates = membersOf(fieldsOf(filter).where_filters).map(
      (one) => one.where_sql_template,
    );
    const written = [...textsOf(filter), ...textsOf(templates)].map((template) =>
      template.replace(FILTER_CALL, (_call, path: string) => {
        const steps = path.split('__');
        return this.#dimensions.get(steps.slice(-2).join('__')) ?? steps.at(-1)!;
      }),
    );
    const compared = membersOf(filters).map(({ field, operator, value }) =>
      textsOf([field, operator, value]).join(' '),
    );
    return [...written, ...compared];
  }
}

export function* metricEntries(project: DbtProject, names: Names): Generator<KnowledgeEntry> {
  const metrics = new Metrics(project, names);
  const fromMeasures = project.semanticModels.flatMap(({ fields, origin }) =>
    membersOf(fields.measures)
      .filter(({ create_metric }) => create_metric === true)
      .map((measure): Resource => ({ fields: { ...measure, measure: measure.name }, origin })),
  );
  for (const { fields, origin } of [...fromMeasures, ...project.metrics]) {
    const { sql, notes, tables } = metrics.define(fields);
    // An aggregate that needs a filter or a window must not pass for the whole of the metric.
    const isWhole = notes.length === 0;
    yield {
      kind: 'term',
      term: textOf(fields.name) ?? '',
      synonyms: [...textsOf(fields.label), ...synonymsOf(fields)],
      meaning: sentences(names.descriptionOf(fields), !isWhole && sql && `It is ${sql}`, ...notes),
      tables,
      sql: isWhole ? sql : undefined,
      origin,
    };
  }
}
