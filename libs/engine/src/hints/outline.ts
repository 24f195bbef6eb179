import type { Section } from '@hintgate/protocol';
import type { Hint } from '../hint';
import { valueOf } from '../outcome';
import { derivedStep, type PlanStep } from '../plan-step';
import { divide } from './division';
import type { SchemaSection } from './schema';
import { surenessNote } from './sureness';

export const outlineHint: Hint = {
  name: 'outline',
  description: 'Only the column names of further tables, likeliest first',
  weight: 3,
  fillsUp: true,
  remedy: 'narrow with question',
  availableTo: ({ databases }) => databases.length > 0,
  isDefault: (_readable, { hasQuestion, namesTables }) => hasQuestion && !namesTables,
  plan({ focus, wanted, stepOf }): PlanStep<Section> {
    if (wanted.includes('schema'))
      return derivedStep({
        id: 'outline',
        needs: [stepOf('schema') as PlanStep<SchemaSection>],
        run: ([schema]) => valueOf(schema).outline!,
      });
    return derivedStep({
      id: 'outline',
      needs: [focus],
      async run([focused], { request }) {
        const tables = valueOf(focused);
        const { items, notes = [] } = (await divide(tables, [], request.params)).outline;
        const sureness = surenessNote(tables, [], request.params.question);
        return { items, notes: sureness ? [...notes, sureness] : notes, failure: tables.failure };
      },
    });
  },
};
