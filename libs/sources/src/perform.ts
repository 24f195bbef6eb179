import {
  type Operation,
  type Operations,
  type Output,
  type Source,
  type Work,
} from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { asJson } from './result';

type Performers = {
  [Op in Operation]: (
    source: Source,
    input: Operations[Op]['input'],
    work: Work,
  ) => Promise<Output<Op>> | undefined;
};

/** How each operation is asked of a source. Undefined means that the source cannot do it. */
export const performers: Performers = {
  version: (source, _input, work) => source.database?.version(work) ?? versionOf(source, work),
  catalogue: (source, _input, work) => source.database?.catalogue(work),
  estimates: (source, tables, work) => source.database?.estimates(tables, work),
  sample: (source, table, work) => source.database?.sample(table, work),
  profile: (source, table, work) => source.database?.profile(table, work),
  query: (source, statement, work) => source.database?.query(statement, work),
  review: async (source, _input, work) => (await source.database?.review?.(work)) ?? {},
  statements: async (source, _input, work) =>
    (await source.database?.pastStatements?.(work)) ?? {
      statements: [],
      note: 'This database keeps no statistics of its statements. Name files of SQL to import.',
    },
  async resolve(source, input, work) {
    const notes: string[] = [];
    const note = (text: string): void => void notes.push(clip(oneLine(text), 300));
    const value = await source.resolve?.({ ...input, work, note, signal: work.deadline.signal });
    return { value: await asJson(value), notes: notes.slice(0, 10) };
  },
  list: (source, known, work) => source.feed?.list(known, work),
  read: (source, ids, work) => source.feed?.read(ids, work),
};

async function versionOf(source: Source, work: Work): Promise<Output<'version'>> {
  const version = await source.version?.(work);
  return { schema: '', data: version === undefined || version === null ? null : String(version) };
}
