import type { KnowledgeEntry } from '@hintgate/protocol';
import { keyOfEntry, subjectOf } from '@hintgate/protocol/knowledge-entries';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../format';
import { mayReview, mayWrite, type Known } from '../../knowledge';
import { Card } from '../../parts/basics';
import { Findable } from '../../parts/findable';
import { Empty, Problem } from '../../parts/states';
import { FIELDS, textOf } from './entry-fields';
import { EntryForm } from './entry-form';
import { EntryItem } from './entry-item';
import type { Shown } from './shown';

const BLANKS: KnowledgeEntry[] = [
  { kind: 'term', term: '' },
  { kind: 'rule', rule: '' },
  { kind: 'join', join: '' },
  { kind: 'query', question: '', sql: '' },
];

const wordsOf = ({ entry, author, scope }: Known): string =>
  [
    subjectOf(entry),
    author,
    scope,
    ...FIELDS[entry.kind].map((field) => textOf(entry, field)),
  ].join('\n');

function Entries({ shown, entries }: { shown: Shown; entries: Known[] }): VNode {
  return (
    <Findable route={shown.route} items={entries} textOf={wordsOf}>
      {(one) => <EntryItem key={one.id ?? JSON.stringify(one.entry)} shown={shown} one={one} />}
    </Findable>
  );
}

export function Knowledge(shown: Shown): VNode {
  const { me, known, source } = shown;
  const [blank, setBlank] = useState<KnowledgeEntry>();
  const accepted = known.filter(({ status }) => status === 'accepted');
  const overridden = new Set(accepted.map(({ entry }) => keyOfEntry(entry)));
  const entries = [
    ...accepted,
    ...known.filter(({ status, entry }) => status === 'file' && !overridden.has(keyOfEntry(entry))),
  ];
  const unlisted = source.written_total - source.written.length;
  const adders =
    mayWrite(me) &&
    BLANKS.map((one) => (
      <button key={one.kind} onClick={() => setBlank(one)}>
        New {one.kind}
      </button>
    ));
  return (
    <>
      {source.knowledge_faults.length > 0 && (
        <Card title="Faults in the knowledge files">
          <div class="stack">
            {source.knowledge_faults.map((fault) => (
              <Problem key={fault}>{fault}</Problem>
            ))}
          </div>
        </Card>
      )}
      <Card title="Knowledge" aside={adders || <span class="muted">This key may only read.</span>}>
        <div class="stack">
          {blank && (
            <EntryForm
              key={blank.kind}
              shown={shown}
              entry={blank}
              onClose={() => setBlank(undefined)}
            />
          )}
          {entries.length > 0 && <Entries shown={shown} entries={entries} />}
          {entries.length === 0 && !blank && (
            <Empty title="No terms, rules or verified queries yet">
              A term says what a word means here, and which tables it needs. Tables and columns are
              described under Tables.
            </Empty>
          )}
          {unlisted > 0 && <p class="muted">The knowledge files hold {count(unlisted)} more.</p>}
        </div>
      </Card>
    </>
  );
}

export function Proposals(shown: Shown): VNode {
  const entries = shown.known.filter(({ status }) => status === 'proposed');
  const note = mayReview(shown.me)
    ? 'Of every scope. Until it is accepted, only its own scope gets a proposal.'
    : 'Of this scope. Accepting one takes an admin key for all scopes.';
  return (
    <Card title="Proposals" aside={<span class="muted">{note}</span>}>
      {entries.length > 0 ? (
        <Entries shown={shown} entries={entries} />
      ) : (
        <Empty title="Nothing awaits review">
          What agents propose with the tool knowledge_propose appears here.
        </Empty>
      )}
    </Card>
  );
}
