import type { GatewayStatus } from '@hintgate/protocol';
import type { VNode } from 'preact';
import { count } from '../format';
import { Card, Meter, Table } from './basics';

type Work = GatewayStatus['indexing'][number];

const WORK_WORDS: Record<Work['kind'], string> = {
  values: 'Stored values',
  folder: 'Files',
  rows: 'Rows',
  documents: 'Documents',
  model: 'The embedding model',
  vectors: 'Embeddings',
};

function progressOf({ kind, done, total, problem }: Work): VNode | string {
  if (problem) return `Held up: ${problem}`;
  if (done === undefined || !total) return 'under way';
  return (
    <>
      <Meter share={done / total} /> {kind !== 'model' && `${count(done)} of ${count(total)}`}
    </>
  );
}

export function Indexing({ indexing }: Pick<GatewayStatus, 'indexing'>): VNode | null {
  if (indexing.length === 0) return null;
  return (
    <Card
      title="Indexing"
      aside={<span class="muted">Answers may miss what is not read yet.</span>}
    >
      <Table
        head={['What', 'Where', 'Progress']}
        rows={indexing.map((work) => [
          [WORK_WORDS[work.kind], work.of].filter(Boolean).join(' of '),
          work.source ?? work.scope_id,
          progressOf(work),
        ])}
      />
    </Card>
  );
}
