import { setTimeout as sleep } from 'node:timers/promises';
import { countTokens } from '@hintgate/text/tokens';
import { copyOfChinook, newQuestions, POINT_QUERIES, TASK } from '../chinook';
import { figures, load, rpcBody, toolBody } from '../load';
import { memoryOf } from '../memory';
import { mcpResult, toolText } from '../peers';
import {
  compareTasks,
  contextBody,
  over,
  queryBody,
  ratio,
  type Servers,
  startAll,
} from './contest';

async function tokensOf(url: string, bodies: unknown[]) {
  const facts = [...TASK.tables, 'Milliseconds', 'Quantity', 'Rock', '826.6'];
  const replies = [];
  for (const body of bodies) replies.push(await toolText(url, body));
  const text = replies.join('\n');
  const missing = facts.filter((word) => !text.includes(word));
  if (missing.length > 0) throw new Error(`${url} did not return ${missing.join(', ')}:\n${text}`);
  return countTokens(text);
}

async function compareTokens({ hintgate, toolbox, dbhub }: Servers) {
  const hinted = { query: TASK.sql, question: TASK.question, context_hint: 'schema+sample_data' };
  const oneCall = await tokensOf(hintgate.url, [
    toolBody('sql_query', { ...hinted, scope_id: 'one call' }),
  ]);
  const twoCalls = await tokensOf(hintgate.url, [contextBody(TASK.question), queryBody(TASK.sql)]);
  const peerTokens = await Promise.all(
    [toolbox, dbhub].map((peer) =>
      tokensOf(peer.url, [...peer.contextTask(TASK.tables), peer.query(TASK.sql)]),
    ),
  );
  console.log(`tokens for "${TASK.question}": toolbox ${peerTokens[0]}, dbhub ${peerTokens[1]}`);
  for (const [how, tokens] of Object.entries({
    'context, then SQL': twoCalls,
    'one call': oneCall,
  }))
    console.log(
      `  hintgate, ${how}: ${tokens}, ${ratio(tokens / Math.min(...peerTokens))} the best peer's`,
    );
  for (const [name, { url }] of Object.entries({ hintgate, toolbox, dbhub })) {
    const { tools } = await mcpResult(url, rpcBody('tools/list', {}));
    console.log(`  ${name}'s tool list: ${countTokens(JSON.stringify(tools))} tokens`);
  }
}

/** Tokens, a crowd of connections, context tasks and memory, on Chinook. */
export async function chinookTasks(dataFolder: string) {
  const servers = await startAll(copyOfChinook(dataFolder));
  const { hintgate, toolbox, dbhub } = servers;
  const named = Object.entries({ hintgate, toolbox, dbhub });
  // A server may give back what it took to start.
  await sleep(5000);
  const idle = named.map(([, { pid }]) => memoryOf(pid).now);
  await compareTokens(servers);

  const points = over(hintgate.url, POINT_QUERIES.map(queryBody), 'Milliseconds');
  await load({ ...points, seconds: 2 });
  const crowd = await load({ ...points, connections: 1000, seconds: 5 });
  console.log(
    `1,000 connections: ${figures(crowd)}; ${crowd.failed} failed; p99 is ${ratio(crowd.p99 / crowd.p50)} the median`,
  );

  console.log("context tasks, with the scope's history full");
  await compareTasks(servers, [TASK.tables], {
    'a new question each time': () =>
      over(hintgate.url, newQuestions(50_000).map(contextBody), '## schema'),
    'a repeated question': over(hintgate.url, [contextBody(TASK.question)], 'InvoiceLine'),
  });

  console.log('memory with children, idle and at peak');
  named.forEach(([name, { pid }], at) =>
    console.log(`  ${name}: ${idle[at]} MB, ${memoryOf(pid).peak} MB`),
  );
  await servers.stop();
}
