import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_CALLER, steadyNow } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import type { Diagnosis } from './diagnosis';

const POLL_MS = 100;
const LONGEST_MS = 20_000;

/** Whether the embedding model answers, where the config has one. */
export async function examineEmbeddings(gateway: Gateway): Promise<Diagnosis[]> {
  if (!gateway.config.embeddings) return [];
  const subject = 'embeddings';
  for (const end = steadyNow() + LONGEST_MS; steadyNow() < end; await sleep(POLL_MS)) {
    const model = (await gateway.indexing(LOCAL_CALLER.tenant)).find(
      ({ kind }) => kind === 'model',
    );
    if (!model) return [{ status: 'ok', subject, message: 'the model answers' }];
    if (model.problem) return [{ status: 'fail', subject, message: model.problem }];
  }
  const message = 'The model is not ready yet. A download goes on at the next start.';
  return [{ status: 'warn', subject, message }];
}
