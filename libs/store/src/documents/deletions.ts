import type { Scope } from '@hintgate/protocol';
import type { Store } from '../connection';
import { collectionOf, type DocumentTables } from './tables';

/** Whether any gateway has deleted a document of this scope since `time`, in milliseconds. */
export function deletedSince(store: Store, scope: Scope, time: number): Promise<boolean> {
  return store.read<DocumentTables, boolean>(async (db) => {
    const found = await db
      .selectFrom('documents')
      .select('position')
      .where('collection', '=', collectionOf(scope))
      .where('position', '>=', time * 1000)
      .where('body', 'is', null)
      .limit(1)
      .execute();
    return found.length > 0;
  });
}
