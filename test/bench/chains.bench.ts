import { readdirSync, readFileSync, statSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { countTokens, headWithinTokens } from '@hintgate/text/tokens';
import { openChains } from '../chains/kit';
import { startProduct, type Product } from '../support/product';
import { langChainTrim, mastraAppends } from './chain-peers';
import { cacheReuse, checkTranscripts } from './chain-windows';
import { load, median, rpcBody } from './load';

const WINDOW = { format: 'openai', max_tokens: 8000 };
const agent = new Agent({ keepAlive: true });

/** Passages of 100 tokens, from what people and models said in the transcripts. */
function passagesOf(transcripts: any[][]) {
  const said = transcripts
    .flat()
    .filter(({ role, content }) => content && ['user', 'assistant'].includes(role));
  const all = said.map(({ content }) => content).join(' ');
  return Array.from({ length: 1000 }, (_, at) =>
    headWithinTokens(all.slice(at * 200, at * 200 + 2000), 100),
  );
}

const messagesOf = (passages: string[], count: number) =>
  Array.from({ length: count }, (_, at) => ({
    role: at === 0 ? 'system' : at % 2 ? 'user' : 'assistant',
    content: passages[at % passages.length]!,
  }));

async function fill(product: Product, chain_id: string, messages: unknown[]) {
  for (let from = 0; from < messages.length; from += 5000) {
    await product.call('chain.append', {
      chain_id,
      create: true,
      messages: messages.slice(from, from + 5000),
    });
  }
}

/** Milliseconds from sending a request to having parsed its reply. */
async function timed({ url }: Product, method: string, params: unknown) {
  const start = performance.now();
  const reply: any = await new Promise((resolve, reject) => {
    request(
      `${url}/mcp`,
      { method: 'POST', agent, headers: { 'content-type': 'application/json' } },
      (response) => resolve(json(response)),
    )
      .on('error', reject)
      .end(JSON.stringify(rpcBody(method, params)));
  });
  if (reply.error) throw new Error(reply.error.message);
  return performance.now() - start;
}

async function costBySize(passages: string[]) {
  const sizes = [1000, 100_000];
  const products = await Promise.all(sizes.map(() => startProduct()));
  for (const [at, size] of sizes.entries())
    await fill(products[at]!, 'main', messagesOf(passages, size));
  const operations = {
    render: WINDOW,
    fork: {},
    append: { messages: [{ role: 'user', content: passages[0] }] },
  };
  for (const [name, params] of Object.entries(operations)) {
    const times = sizes.map((): number[] => []);
    for (let round = 0; round < 300; round += 1) {
      for (const [at, product] of products.entries())
        times[at]!.push(await timed(product, `chain.${name}`, { chain_id: 'main', ...params }));
    }
    const [small, large] = times.map(median) as [number, number];
    console.log(
      `${name}: ${small.toFixed(2)} ms at 1,000 objects, ${large.toFixed(2)} ms at 100,000 (${(large / small).toFixed(2)} times)`,
    );
  }
  await Promise.all(products.map((product) => product.stop()));
}

async function againstLangChain(passages: string[]) {
  const product = await startProduct();
  const messages = messagesOf(passages, 10_000);
  await fill(product, 'main', messages);
  const times: number[] = [];
  for (let round = 0; round < 300; round += 1)
    times.push(await timed(product, 'chain.render', { chain_id: 'main', ...WINDOW }));
  await product.stop();

  const stored = readdirSync(product.dataDir)
    .filter((name) => name.startsWith('store.db') && name !== 'store.db-reserve')
    .reduce((sum, name) => sum + statSync(join(product.dataDir, name)).size, 0);
  const text = messages.reduce((sum, { content }) => sum + Buffer.byteLength(content), 0);
  console.log(
    `Storage: ${(stored / 1e6).toFixed(1)} MB for ${(text / 1e6).toFixed(1)} MB of text (${(stored / text).toFixed(2)} times)`,
  );

  const theirs = langChainTrim(
    messages.map((message) => ({ ...message, tokens: countTokens(message.content) })),
    WINDOW.max_tokens,
  );
  const ours = median(times);
  console.log(
    `A window from 10,000 messages: ${ours.toFixed(2)} ms over HTTP, trimMessages ${theirs.toFixed(0)} ms (${(theirs / ours).toFixed(0)} times)`,
  );
}

async function againstMastra(passages: string[]) {
  const product = await startProduct();
  const rates = { one: [] as number[], own: [] as number[], mastra: [] as number[] };
  const bodiesFor = (chains: number) =>
    passages.map((content, at) =>
      rpcBody('chain.append', {
        chain_id: `${chains}.${at % chains}`,
        create: true,
        messages: [{ role: 'user', content }],
      }),
    );
  const rateOf = async (chains: number) => {
    const { rate, failed } = await load({
      url: `${product.url}/mcp`,
      bodies: bodiesFor(chains),
      seconds: 3,
    });
    if (failed > 0) throw new Error(`${failed} appends failed.`);
    return rate;
  };
  await rateOf(1);
  for (let round = 0; round < 3; round += 1) {
    rates.one.push(await rateOf(1));
    rates.own.push(await rateOf(32));
    rates.mastra.push(mastraAppends(passages, 32, 3));
  }
  const [one, own, mastra] = Object.values(rates).map((each) => Math.round(median(each))) as [
    number,
    number,
    number,
  ];
  console.log(
    `Durable appends a second from 32 writers over HTTP: ${one} to one chain, ${own} to 32 chains. Mastra in process: ${mastra} (${(one / mastra).toFixed(2)} times)`,
  );
  await product.stop();
}

export default async (dataFolder: string) => {
  const lines = readFileSync(join(dataFolder, 'transcripts/airline.jsonl'), 'utf8')
    .trim()
    .split('\n');
  const transcripts = lines.map((line) => JSON.parse(line).messages);
  const passages = passagesOf(transcripts);
  const parts = {
    windows: async () => checkTranscripts(await openChains(), transcripts),
    reuse: async () => cacheReuse(await openChains(), transcripts),
    sizes: () => costBySize(passages),
    langchain: () => againstLangChain(passages),
    mastra: () => againstMastra(passages),
  };
  // PARTS=reuse,mastra runs only those.
  for (const [name, part] of Object.entries(parts))
    if (process.env.PARTS?.includes(name) ?? true) await part();
};
