import type { KnowledgeEntry } from '@hintgate/protocol';
import {
  type Fields,
  fieldsOf,
  type Locate,
  membersOf,
  sentences,
  textOf,
  textsOf,
} from './fields';
import { type Formula, semanticEntries } from './semantic-model';

export const isOssie = (file: Fields): boolean =>
  Array.isArray(file.semantic_model) || Array.isArray(file.datasets);

/** `ai_context` is either the instructions alone, or a mapping that has them. */
const instructionsOf = ({ ai_context }: Fields): string | undefined =>
  textOf(ai_context) ?? textOf(fieldsOf(ai_context).instructions);

/** The standard SQL of an expression, or else that of its first dialect. */
function expressionOf({ expression }: Fields): string | undefined {
  const dialects = membersOf(fieldsOf(expression).dialects);
  const best = dialects.find(({ dialect }) => dialect === 'ANSI_SQL') ?? dialects[0];
  return textOf(best?.expression ?? expression);
}

/** An Apache Ossie file, which holds one semantic model or a list of them. */
export function ossieEntries(file: Fields, locate: Locate): KnowledgeEntry[] {
  const described = (fields: Fields): Omit<Formula, 'expression'> => ({
    name: textOf(fields.name) ?? '',
    description: sentences(textOf(fields.description), instructionsOf(fields)),
    synonyms: textsOf(fieldsOf(fields.ai_context).synonyms),
    origin: locate(fields),
  });
  return membersOf(file.semantic_model ?? [file]).flatMap((model) => [
    ...semanticEntries({
      tables: membersOf(model.datasets).map((dataset) => {
        const source = textOf(dataset.source) ?? '';
        // A dataset may be a query, and then only its own name can be that of a view.
        const path = /^$|\bselect\s/i.test(source) ? textsOf(dataset.name) : source.split('.');
        return {
          ...described(dataset),
          table: path.slice(-2).join('.').replaceAll(/["`]/g, ''),
          fields: membersOf(dataset.fields).map((field) => ({
            ...described(field),
            expression: expressionOf(field) ?? textOf(field.name) ?? '',
          })),
        };
      }),
      relationships: membersOf(model.relationships).map((relationship) => ({
        from: textOf(relationship.from) ?? '',
        fromFields: textsOf(relationship.from_columns),
        to: textOf(relationship.to) ?? '',
        toFields: textsOf(relationship.to_columns),
        origin: locate(relationship),
      })),
      formulas: membersOf(model.metrics).map((metric) => ({
        ...described(metric),
        expression: expressionOf(metric),
      })),
      rules: textsOf(instructionsOf(model)).map((rule) => ({ rule, origin: locate(model) })),
      queries: [],
    }),
  ]);
}
