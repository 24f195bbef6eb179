import type { HintsResult } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { endpoint, firstScope, type PageProps } from '../../api';
import { count } from '../../format';
import { Choice, Field } from '../../parts/basics';
import { setQuery } from '../../route';
import { curlOf, OWN, requestOf, USUAL_BUDGET, type Draft } from './draft';

const BUDGETS = [
  50, 100, 150, 200, 300, 400, 500, 750, 1000, 1500, 2000, 3000, 4000, 8000, 16_000, 32_000,
];

function HintChips({ offered, chosen }: { offered: HintsResult; chosen: string[] }): VNode {
  const chip = (name: string, title: string, isOn: boolean, next: string[]): VNode => (
    <button
      key={name}
      type="button"
      class="chip"
      title={title}
      aria-pressed={isOn}
      onClick={() => setQuery({ hints: next.join(' ') })}
    >
      {name}
    </button>
  );
  return (
    <div class="field" role="group" aria-label="Hints">
      <span>Hints</span>
      <div class="row">
        {chip("Agent's default", 'What an agent gets that names no hint', chosen.length === 0, [])}
        {offered.hints.map(({ name, description }) =>
          chosen.includes(name)
            ? chip(name, description, true, chosen.toSpliced(chosen.indexOf(name), 1))
            : chip(name, description, false, [...chosen, name]),
        )}
      </div>
    </div>
  );
}

interface FormProps extends PageProps {
  offered: HintsResult;
  databases: string[];
  draft: Draft;
  onRun: () => void;
}

export function RequestForm({ me, route, offered, databases, draft, onRun }: FormProps): VNode {
  const [copied, setCopied] = useState('');
  const curl = curlOf(requestOf(draft), endpoint, me.keyed);
  const bind = (name: string): { value: string; onChange(value: string): void } => ({
    value: route.query[name] ?? '',
    onChange: (value) => setQuery({ [name]: value }),
  });
  const run = (event: Event): void => {
    event.preventDefault();
    onRun();
  };
  const copy = (): void => {
    setCopied(curl);
    // Browsers offer no clipboard on plain HTTP, so the command is shown too.
    navigator.clipboard?.writeText(curl).catch(() => {});
  };
  // The box for history goes when the statement does, and must not come back ticked for the next.
  const setSql = (sql: string): void =>
    setQuery(sql.trim() ? { sql } : { sql, history: undefined });
  const setBudget = (budget: number | undefined): void =>
    setQuery({ budget: budget === USUAL_BUDGET ? undefined : budget });

  // Run is no submit button, since Enter in any one-line field would then run the statement.
  return (
    <div
      class="stack"
      onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run(event)}
    >
      <Field
        label="Question"
        rows={2}
        placeholder="What does the agent want to know?"
        {...bind('question')}
      />
      <HintChips offered={offered} chosen={draft.hints} />
      {offered.skills.length > 0 && (
        <Choice
          label="Skill"
          placeholder="None"
          options={offered.skills.map(({ name }) => name)}
          {...bind('skill')}
        />
      )}
      {draft.own.map(([name]) => (
        <Field key={name} label={name} {...bind(OWN + name)} />
      ))}
      {databases.length > 1 && (
        <Choice label="Database" placeholder="All" options={databases} {...bind('source')} />
      )}
      {databases.length > 0 && (
        <Field
          label="SQL"
          rows={5}
          placeholder="Optional. Ctrl+Enter runs it."
          {...bind('sql')}
          onChange={setSql}
        />
      )}
      {draft.sql.trim() && (
        <label class="check">
          <input
            type="checkbox"
            checked={draft.addsToHistory}
            onChange={() => setQuery({ history: draft.addsToHistory ? undefined : 'add' })}
          />
          Add it to the history that agents get
        </label>
      )}
      <label class="field">
        <span>Budget: {count(draft.budget)} tokens</span>
        <input
          type="range"
          max={BUDGETS.length - 1}
          value={BUDGETS.findLastIndex((budget) => budget <= draft.budget)}
          aria-valuetext={`${draft.budget} tokens`}
          onInput={(event) => setBudget(BUDGETS[Number(event.currentTarget.value)])}
        />
      </label>
      <div class="pair">
        <Choice
          label="Format"
          options={['text', 'json']}
          {...bind('format')}
          value={draft.format}
        />
        <Field label="Scope" placeholder={firstScope(me)} {...bind('scope')} />
      </div>
      <div class="pair">
        <button class="primary" onClick={run}>
          Run
        </button>
        <button onClick={copy}>Copy as curl</button>
      </div>
      {copied === curl && <pre role="status">{curl}</pre>}
    </div>
  );
}
