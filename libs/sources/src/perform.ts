import {
  HintgateError,
  type Json,
  type Operation,
  type Operations,
  type Output,
  type Source,
  type Work,
} from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';

/** The most that a hint's source may return, as JSON. */
export const RESULT_BYTES = 8 * 1024 * 1024;

/** The size depends on what was asked, so this error is of a kind that no breaker counts. */
export function resultTooLarge(): HintgateError {
  const message = `The result is larger than ${RESULT_BYTES / 2 ** 20} MB. Ask the source for less.`;
  return new HintgateError('params', 'result_too_large', message);
}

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
  async resolve(source, input, work) {
    const notes: string[] = [];
    const note = (text: string): void => void notes.push(clip(oneLine(text), 300));
    const value = await source.resolve?.({ ...input, work, note, signal: work.deadline.signal });
    return { value: asJson(value), notes: notes.slice(0, 10) };
  },
  list: (source, known, work) => source.feed?.list(known, work),
  read: (source, ids, work) => source.feed?.read(ids, work),
};

async function versionOf(source: Source, work: Work): Promise<Output<'version'>> {
  const version = await source.version?.(work);
  return { schema: '', data: version === undefined || version === null ? null : String(version) };
}

/** What the value would be after crossing the queue, so that both modes give the same. */
function asJson(value: unknown): Json {
  const text = JSON.stringify(value ?? null, (_key, field: unknown) =>
    typeof field === 'bigint' ? field.toString() : field,
  );
  if (Buffer.byteLength(text) > RESULT_BYTES) throw resultTooLarge();
  return JSON.parse(text) as Json;
}
