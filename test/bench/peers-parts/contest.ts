import { startProduct } from '../../support/product';
import { figures, interleaved, MCP_HEADERS, toolBody, type Load } from '../load';
import { mcpResult, startDbhub, startToolbox } from '../peers';

export const ratio = (value: number) => `${value.toFixed(value < 10 ? 2 : 0)} times`;
export const contextBody = (question: string) => toolBody('get_context', { question });
export const queryBody = (query: string) => toolBody('sql_query', { query });

export const over = (url: string, bodies: unknown[], expected?: string): Load => ({
  url,
  bodies,
  expected,
  headers: MCP_HEADERS,
  seconds: 1,
});

/** Hintgate and both peers on one SQLite file. */
export async function startAll(sqlite: string) {
  const product = await startProduct({
    config: { sources: { db: { type: 'sqlite', path: sqlite } } },
  });
  const hintgate = { url: `${product.url}/mcp`, pid: product.first.pid };
  const [toolbox, dbhub] = [await startToolbox({ sqlite }), await startDbhub({ sqlite })];
  const stop = () => Promise.all([product.stop(), toolbox.stop(), dbhub.stop()]);
  return { hintgate, toolbox, dbhub, stop };
}

export type Servers = Awaited<ReturnType<typeof startAll>>;

/** Short rounds in turn. A server finishes what it was sent before the next one is measured. */
export const contest = <Name extends string>(contenders: Record<Name, Load | (() => Load)>) =>
  interleaved(contenders, 4, {
    warmUpSeconds: 4,
    afterEach: ({ url, bodies }) => mcpResult(url, bodies[0]),
  });

/**
 * Hintgate makes one call for a task. A peer is told which tables each task needs, which an agent
 * would have to find out, and makes its fewest calls that list, describe and sample.
 */
export async function compareTasks(
  { toolbox, dbhub }: Servers,
  tasks: string[][],
  ours: Record<string, Load | (() => Load)>,
) {
  const calls = {
    toolbox: tasks.flatMap(toolbox.contextTask),
    dbhub: tasks.flatMap(dbhub.contextTask),
  };
  const measured = await contest<string>({
    ...ours,
    toolbox: over(toolbox.url, calls.toolbox),
    dbhub: over(dbhub.url, calls.dbhub),
  });
  const peerRates = Object.entries(calls).map(([name, { length }]) => {
    const perTask = length / tasks.length;
    const rate = measured[name]!.rate / perTask;
    console.log(`  ${name}: ${rate.toFixed(0)} tasks a second, of ${perTask.toFixed(1)} calls`);
    return rate;
  });
  for (const how of Object.keys(ours)) {
    const lead = ratio(measured[how]!.rate / Math.max(...peerRates));
    console.log(`  hintgate, ${how}: ${figures(measured[how]!)}; ${lead} the faster peer`);
  }
}
