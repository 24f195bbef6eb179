import { messageOf } from '@hintgate/protocol';
import { createLogger } from '@hintgate/runtime/log';
import type { ConfiguredSource } from '@hintgate/sources/describe';
import { SourceHost } from '@hintgate/sources/host';

/** Logs in to each database server, and returns what the user must mend there. */
export async function roleNotes(sources: ConfiguredSource[]): Promise<string[]> {
  const servers = sources.filter(({ settings }) => 'url' in settings);
  const host = new SourceHost(createLogger('silent'));
  host.configure(servers, process.cwd());
  const notes = servers.map(({ info }) =>
    host.review(info).then(
      ({ refusal }) => refusal ?? [],
      (error: unknown) => `The role of ${info.name} was not checked. ${messageOf(error)}`,
    ),
  );
  return (await Promise.all(notes).finally(() => host.close())).flat();
}
