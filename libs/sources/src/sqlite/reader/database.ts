import { basename } from 'node:path';
import { HintgateError } from '@hintgate/protocol/errors';
import { SQLITE } from '@hintgate/sql/dialects';
import type Sqlite from 'better-sqlite3';
import { columnsOfHidden, hiddenNames } from '../../database/hidden';
import { unlistedTables } from '../../database/unlisted';
import { refuseUnmatched } from '../../database/unmatched';
import { visibilityOf } from '../../database/visibility';
import type {
  EmbeddedSettings,
  OpenDatabase,
  ReadContext,
  SetLoading,
} from '../../embedded/engine';
import { fileFault } from '../faults';
import { isUnchanged } from '../file';
import type { Connection } from './connection';
import { estimate } from './estimate';
import { Guard } from './guard';
import { runQuery } from './query';
import { sampleTable, sampleView, profileTable } from './sample';
import { readSchema, type Schema } from './schema';
import { Snapshots } from './snapshots';

/** What one read is given. */
interface Snapshot {
  connection: Connection;
  db: Sqlite.Database;
  fingerprint: string;
  /** Taking in a schema takes long, and a caller's statement mostly needs none. */
  schema: () => Schema;
  /** Undefined where the source hides nothing. */
  guard: Guard | undefined;
}

export function openSqliteDatabase(
  settings: EmbeddedSettings,
  setLoading: SetLoading,
): OpenDatabase {
  const visibility = visibilityOf(settings, 'main');
  const snapshots = new Snapshots(settings.path, setLoading);
  /** It outlives connections, which come and go far more often than the schema changes. */
  let known: { layout: string; schema: Schema } | undefined;
  let guard: Guard | undefined;

  function schemaOf({ db, fingerprint, rootPages, file }: Connection): Schema {
    const layout = `${fingerprint} ${rootPages}`;
    if (known?.layout === layout) return known.schema;
    setLoading(true);
    try {
      const schema = readSchema(db, visibility, settings.hide);
      // Without locks, a schema that was read while the file changed may be torn.
      if (isUnchanged(file)) known = { layout, schema };
      return schema;
    } finally {
      setLoading(false);
    }
  }

  function snapshotOf(connection: Connection): Snapshot {
    const { db, fingerprint } = connection;
    let loaded: Schema | undefined;
    const schema = (): Schema => (loaded ??= schemaOf(connection));
    if (visibility.hidesAnything) {
      refuseUnmatched(schema().unmatched);
      if (guard?.db !== db) guard = new Guard(db, schema());
    }
    return { connection, db, fingerprint, schema, guard };
  }

  function reading<Input, Output>(read: (snapshot: Snapshot, input: Input) => Output) {
    return (input: Input, { canWait }: ReadContext): Output => {
      try {
        return snapshots.read((connection) => read(snapshotOf(connection), input), canWait);
      } catch (error) {
        if (error instanceof HintgateError) throw error;
        snapshots.close();
        throw fileFault(error, basename(settings.path)) ?? error;
      }
    };
  }

  return {
    fingerprint: reading(({ fingerprint }) => fingerprint),
    catalogue: reading(({ fingerprint, schema }) => ({
      version: fingerprint,
      tables: [...schema().shown.values()],
      hidden: hiddenNames(schema().hidden, SQLITE),
      ...columnsOfHidden([...schema().all.values()], schema().hidden),
      ...unlistedTables([...schema().all.values()], schema().shown, schema().hidden),
      unmatched: schema().unmatched.map(({ pattern }) => pattern),
    })),
    estimates: reading(({ db, schema }, tables) =>
      tables.map((table) => estimate(db, schema(), table)),
    ),
    sample: reading(({ db, schema }, table) => sampleTable(db, schema(), table)),
    sampleView: reading(({ db, schema, guard }, view) =>
      sampleView((sql) => guard?.prepare(sql, []) ?? db.prepare(sql), schema(), view),
    ),
    profile: reading(({ db, schema }, table) => profileTable(db, schema(), table)),
    query: reading(({ connection, schema, guard }, statement) =>
      runQuery(connection, statement, schema, guard),
    ),
    endRun: () => snapshots.endSnapshot(),
    release: () => snapshots.close(),
    close: () => snapshots.close(),
  };
}
