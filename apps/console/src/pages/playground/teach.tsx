import type { ContextResult, EntryOf } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { call, useAction, useCall, type Identity } from '../../api';
import { inForce, mayReview, save, storedKnowledge, writtenKnowledge } from '../../knowledge';
import { Card, Choice, Field } from '../../parts/basics';
import { Problem } from '../../parts/states';
import { Suggested } from '../../parts/suggested';
import { sourceHref, type Where } from '../../route';

const fold = (text: string): string => text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');

/** Adds the table to the term for these words. A term that exists keeps all else that it says. */
async function teach(where: Where, me: Identity, words: string, table: string): Promise<void> {
  const [stored, source] = await Promise.all([
    storedKnowledge(where, me),
    call('sources.get', where),
  ]);
  const same = [...stored, ...writtenKnowledge(source)].filter(
    ({ entry }) => entry.kind === 'term' && fold(entry.term) === fold(words),
  );
  const old = inForce(same, where, me);
  const term = (old?.entry ?? { kind: 'term', term: words }) as EntryOf<'term'>;
  await save(where, { ...term, tables: [...new Set([...(term.tables ?? []), table])] }, old);
}

type Taught = Where & { table: string };

function effectOn({ plan, hints }: ContextResult, { source, table }: Taught): string {
  const found = plan?.tables?.find(
    (one) => one.source === source && fold(one.table) === fold(table),
  );
  if (!found)
    return `The answer still lacks ${table}. Try whole words of the question, and the hint schema.`;
  return hints.schema?.omitted
    ? `${found.table} is now chosen, but not every chosen table fits in this budget.`
    : `${found.table} is now among the tables.`;
}

interface TeachProps {
  me: Identity;
  question: string;
  scope: string;
  databases: string[];
  /** Absent while a new one is awaited. */
  answer: ContextResult | undefined;
  onTaught: () => void;
}

export function Teach({ me, question, scope, databases, answer, onTaught }: TeachProps): VNode {
  const [form, setForm] = useState({ source: '', table: '', words: '' });
  const [isWanted, setWanted] = useState(false);
  const [taught, setTaught] = useState<Taught>();
  const action = useAction();
  const source = databases.includes(form.source) ? form.source : databases[0]!;
  const where = { source, scope_id: scope };
  const tables = useCall('sources.get', isWanted ? where : null).data?.tables ?? [];
  const submit = (event: Event): void => {
    event.preventDefault();
    const [words, table] = [form.words.trim() || question, form.table.trim()];
    action.run(async () => {
      if (!table) throw new Error('Name the table that the question needs.');
      if (!fold(question).includes(fold(words)))
        throw new Error(`The question does not say "${words}". Give words that it has.`);
      await teach(where, me, words, table);
      setTaught({ ...where, table });
      onTaught();
    });
  };
  return (
    <Card title="Missed a table?">
      <div class="stack">
        <form class="inline" onSubmit={submit} onFocusIn={() => setWanted(true)}>
          {databases.length > 1 && (
            <Choice
              label="In"
              options={databases}
              value={source}
              onChange={(next) => setForm({ ...form, source: next })}
            />
          )}
          <Suggested
            label="Table that is needed"
            options={tables.map(({ name }) => name)}
            value={form.table}
            onChange={(table) => setForm({ ...form, table })}
          />
          <Field
            label="Words that call for it"
            placeholder="The whole question, unless you pick a few"
            value={form.words}
            onChange={(words) => setForm({ ...form, words })}
          />
          <button disabled={action.busy}>Teach</button>
        </form>
        {action.error && <Problem>{action.error.message}</Problem>}
        {taught && answer && !action.error && (
          <p class="note" role="status">
            {effectOn(answer, taught)}{' '}
            {mayReview(me) ? (
              <>
                It is stored for the whole team as a{' '}
                <a href={sourceHref(taught, 'knowledge')}>term</a>.
              </>
            ) : (
              <>
                Only this scope gets it until a reviewer accepts the{' '}
                <a href={sourceHref(taught, 'proposals')}>proposal</a>.
              </>
            )}
          </p>
        )}
      </div>
    </Card>
  );
}
