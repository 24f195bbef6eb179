import { refuseUnmatched } from '../../database/unmatched';
import { visibilityOf } from '../../database/visibility';
import type { EmbeddedSettings, OpenDatabase, SetLoading } from '../../embedded/engine';
import { listFiles, type Listing } from '../files';
import { readDataFiles } from './data-files';
import { runQuery } from './query';
import { profileTable, sampleTable, sampleView } from './sample';
import { schemaOf, type Schema } from './schema';
import { Session } from './session';
import { StoredFile } from './stored-file';

/** One version of a source's files, ready to be read. */
export interface Loaded {
  version: string;
  session: Session;
  schema: Schema;
  /** Where the source is a DuckDB file. */
  stored: StoredFile | undefined;
  /** The tables that have their stand-in already. */
  standIns: Set<string>;
  /** Its session can run nothing more, so the next read needs a new one. */
  isStuck?: boolean;
}

async function load(listing: Listing, settings: EmbeddedSettings): Promise<Loaded> {
  const { files, isFolder, version } = listing;
  const database = isFolder ? undefined : files.find(({ format }) => format === 'database');
  const logs = database
    ? ['wal', 'wal.checkpoint', 'wal.recovery'].map((end) => `${database.path}.${end}`)
    : [];
  const session = await Session.open([...files.map(({ path }) => path), ...logs]);
  try {
    const visibility = visibilityOf(settings, 'main');
    const stored = database && new StoredFile(session, database);
    // What stands above a header belongs to no column, so `hide` could not keep it back.
    const quotesTitles = !visibility.hidesAnything;
    const relations = await (stored?.relations() ?? readDataFiles(session, listing, quotesTitles));
    const schema = await schemaOf(session, relations, { visibility, hide: settings.hide, stored });
    return { version, session, schema, stored, standIns: new Set() };
  } catch (error) {
    session.close();
    throw error;
  }
}

export function openDuckdbDatabase(
  settings: EmbeddedSettings,
  setLoading: SetLoading,
): OpenDatabase {
  let loaded: Loaded | undefined;

  function close(): void {
    loaded?.session.close();
    loaded = undefined;
  }

  async function current(): Promise<Loaded> {
    const listing = await listFiles(settings.path);
    if (loaded?.version === listing.version) return loaded;
    close();
    setLoading(true);
    return (loaded = await load(listing, settings).finally(() => setLoading(false)));
  }

  function reading<Input, Output>(
    read: (loaded: Loaded, input: Input) => Output | Promise<Output>,
  ) {
    return async (input: Input): Promise<Output> => {
      const now = await current();
      try {
        refuseUnmatched(now.schema.unmatched);
        await now.stored?.attach();
        return await read(now, input);
      } finally {
        if (now.isStuck) close();
        else await now.stored?.detach().catch(close);
      }
    };
  }

  return {
    fingerprint: reading(({ schema }) => schema.catalogue.version),
    catalogue: reading(({ schema }) => schema.catalogue),
    estimates: reading(({ schema }, tables: string[]) =>
      tables.map((table) => schema.relations.get(table)?.rows ?? null),
    ),
    sample: reading(sampleTable),
    sampleView: reading(sampleView),
    profile: reading(profileTable),
    query: reading(runQuery),
    close,
  };
}
