import { countTokens } from '@hintgate/text/tokens';
import { startProduct } from '../support/product';
import { copyOfChinook, newQuestions, POINT_QUERIES, TASK } from './chinook';
import { figures, interleaved, load, MCP_HEADERS, rpcBody, toolBody, type Load } from './load';
import { memoryOf } from './memory';
import { mcpResult, startDbhub, startToolbox, toolText } from './peers';

const ratio = (value: number) => `${value.toFixed(value < 10 ? 2 : 0)} times`;
const over = (url: string, bodies: unknown[], expected?: string): Load => ({
  url,
  bodies,
  expected,
  headers: MCP_HEADERS,
});
const contextBody = (question: string) => toolBody('get_context', { question });
const queryBody = (query: string) => toolBody('sql_query', { query });

async function tokensOf(url: string, bodies: unknown[], mustHold: string[]) {
  const text = (await Promise.all(bodies.map((body) => toolText(url, body)))).join('\n');
  const missing = mustHold.filter((word) => !text.includes(word));
  if (missing.length > 0) throw new Error(`${url} did not return ${missing.join(', ')}:\n${text}`);
  return countTokens(text);
}

/** Hintgate with its default settings, Google's MCP Toolbox and DBHub, all through MCP. */
export default async function (dataFolder: string) {
  const sqlite = copyOfChinook(dataFolder);
  const product = await startProduct({
    config: { sources: { chinook: { type: 'sqlite', path: sqlite } } },
  });
  const ours = { url: `${product.url}/mcp`, pid: product.first.pid };
  const [toolbox, dbhub] = [await startToolbox({ sqlite }), await startDbhub({ sqlite })];
  const servers = Object.entries({ hintgate: ours, toolbox, dbhub });
  const idle = servers.map(([, { pid }]) => memoryOf(pid).now);

  const facts = [...TASK.tables, 'Milliseconds', 'Quantity', 'Rock', '826.6'];
  const hinted = { query: TASK.sql, question: TASK.question, context_hint: 'schema+sample_data' };
  const oneCall = await tokensOf(
    ours.url,
    [toolBody('sql_query', { ...hinted, scope_id: 'one call' })],
    facts,
  );
  const twoCalls = await tokensOf(
    ours.url,
    [contextBody(TASK.question), queryBody(TASK.sql)],
    facts,
  );
  const peerTokens = await Promise.all(
    [toolbox, dbhub].map((peer) =>
      tokensOf(peer.url, [...peer.contextTask(TASK.tables), peer.query(TASK.sql)], facts),
    ),
  );
  console.log(`tokens for "${TASK.question}": toolbox ${peerTokens[0]}, dbhub ${peerTokens[1]}`);
  for (const [how, tokens] of Object.entries({
    'context, then SQL': twoCalls,
    'one call': oneCall,
  })) {
    console.log(
      `  hintgate, ${how}: ${tokens}, ${ratio(tokens / Math.min(...peerTokens))} the best peer's`,
    );
  }
  for (const [name, { url }] of servers) {
    const { tools } = await mcpResult(url, rpcBody('tools/list', {}));
    console.log(`  ${name}'s tool list: ${countTokens(JSON.stringify(tools))} tokens`);
  }

  const points = await interleaved({
    hintgate: over(ours.url, POINT_QUERIES.map(queryBody), 'Milliseconds'),
    toolbox: over(toolbox.url, POINT_QUERIES.map(toolbox.query), 'Milliseconds'),
    dbhub: over(dbhub.url, POINT_QUERIES.map(dbhub.query), 'Milliseconds'),
  });
  console.log('point queries, never cached');
  for (const [name, measured] of Object.entries(points))
    console.log(`  ${name}: ${figures(measured)}`);
  console.log(
    `  ${ratio(points.hintgate.rate / Math.max(points.toolbox.rate, points.dbhub.rate))} the faster peer`,
  );

  // By now the scope's history is full, and takes part in every ranking.
  const peerTasks = {
    toolbox: toolbox.contextTask(TASK.tables),
    dbhub: dbhub.contextTask(TASK.tables),
  };
  const tasks = await interleaved({
    fresh: () => over(ours.url, newQuestions(200_000).map(contextBody), '## schema'),
    repeated: over(ours.url, [contextBody(TASK.question)], 'InvoiceLine'),
    toolbox: over(toolbox.url, peerTasks.toolbox),
    dbhub: over(dbhub.url, peerTasks.dbhub),
  });
  const peerRates = (['toolbox', 'dbhub'] as const).map(
    (name) => tasks[name].rate / peerTasks[name].length,
  );
  console.log(
    `context tasks a second: toolbox ${peerRates[0]!.toFixed(0)}, dbhub ${peerRates[1]!.toFixed(0)}`,
  );
  for (const [how, measured] of Object.entries({
    'a new question each time': tasks.fresh,
    'a repeated question': tasks.repeated,
  })) {
    console.log(
      `  hintgate, ${how}: ${figures(measured)}; ${ratio(measured.rate / Math.max(...peerRates))} the faster peer`,
    );
  }

  const crowd = await load({
    ...over(ours.url, POINT_QUERIES.map(queryBody), 'Milliseconds'),
    connections: 1000,
    seconds: 10,
  });
  console.log(
    `1,000 connections: ${figures(crowd)}; ${crowd.failed} failed; p99 is ${ratio(crowd.p99 / crowd.p50)} the median`,
  );

  console.log('memory with children, idle and at peak');
  servers.forEach(([name, { pid }], at) =>
    console.log(`  ${name}: ${idle[at]} MB, ${memoryOf(pid).peak} MB`),
  );
}
