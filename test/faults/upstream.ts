import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { eventually, onCleanUp } from '../support/scratch';

export interface UpstreamCall {
  /** The process that runs the source. */
  pid: number;
  tag: string;
  /** Whether the source gave up before it had an answer. */
  abandoned: boolean;
  answer(): void;
}

/** A service under the test's control, and a module source that reads it with the param `tag`. */
export async function startUpstream(folder: string) {
  const upstream = {
    url: '',
    calls: [] as UpstreamCall[],
    /** A call whose tag starts with "hold" always waits for its `answer`. */
    mood: 'well' as 'well' | 'down' | 'slow',
    source: { type: 'module', path: join(folder, 'upstream.mjs') },
    /** The `count`th call with this tag, once it has come. */
    call: (tag: string, count = 1) =>
      eventually(() => {
        const call = upstream.calls.filter((each) => each.tag === tag)[count - 1];
        if (!call) throw new Error(`Call ${count} for "${tag}" has not come.`);
        return call;
      }),
  };
  const server = createServer((request, response) => {
    const [, pid, tag] = request.url!.split('/') as [string, string, string];
    const answer = () => void response.end(JSON.stringify({ pid: Number(pid), tag }));
    const call = { pid: Number(pid), tag, abandoned: false, answer };
    upstream.calls.push(call);
    response.on('close', () => (call.abandoned = !response.writableEnded));
    if (upstream.mood === 'down') response.destroy();
    else if (upstream.mood === 'well' && !tag.startsWith('hold')) answer();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close().closeAllConnections());
  upstream.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  writeFileSync(
    upstream.source.path,
    `export default {
      params: ['tag'],
      resolve: async ({ params, signal }) =>
        (await fetch('${upstream.url}/' + process.pid + '/' + params.tag, { signal })).json(),
    };`,
  );
  return upstream;
}

export type Upstream = Awaited<ReturnType<typeof startUpstream>>;
