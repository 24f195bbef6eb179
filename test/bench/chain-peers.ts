import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch';

const FOLDER = join(tmpdir(), 'hintgate-chain-peers');
const PACKAGES = [
  '@langchain/core@1.5',
  '@mastra/core@1',
  '@mastra/memory@1.41',
  '@mastra/libsql@1.31',
];

/** Runs a module beside the peers, in a process of its own, and gives the JSON that it prints. */
function run(source: string, input: unknown) {
  if (!existsSync(join(FOLDER, 'node_modules/@mastra/libsql'))) {
    mkdirSync(FOLDER, { recursive: true });
    execFileSync('npm', ['install', '--prefix', FOLDER, '--loglevel', 'error', ...PACKAGES], {
      stdio: 'inherit',
    });
  }
  const script = join(FOLDER, 'run.mjs');
  writeFileSync(
    script,
    `import { json } from 'node:stream/consumers';\nconst input = await json(process.stdin);\n${source}`,
  );
  const env = { ...process.env, MASTRA_TELEMETRY_DISABLED: '1' };
  return JSON.parse(
    execFileSync(process.execPath, [script], {
      cwd: scratchFolder(),
      env,
      input: JSON.stringify(input),
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    }),
  );
}

/** Milliseconds for one trimMessages, with every message's count known beforehand. */
export function langChainTrim(
  messages: { role: string; content: string; tokens: number }[],
  maxTokens: number,
) {
  return run(
    `import { coerceMessageLikeToMessage, trimMessages } from '@langchain/core/messages';
     const counts = new Map(input.map(({ tokens }, at) => [String(at), tokens]));
     const messages = input.map(({ role, content }, at) => coerceMessageLikeToMessage({ role, content, id: String(at) }));
     const tokenCounter = (some) => some.reduce((sum, { id }) => sum + counts.get(id), 0);
     const times = [];
     for (let round = 0; round < 3; round++) {
       const start = performance.now();
       await trimMessages(messages, { maxTokens: ${maxTokens}, strategy: 'last', includeSystem: true, tokenCounter });
       times.push(performance.now() - start);
     }
     console.log(times.sort((a, b) => a - b)[1]);`,
    messages,
  );
}

/** For each of these lengths of a list of OpenAI messages, the indexes that trimMessages keeps. */
export function langChainWindows(
  messages: { message: unknown; tokens: number }[],
  lengths: number[],
  maxTokens: number,
): number[][] {
  return run(
    `import { coerceMessageLikeToMessage, trimMessages } from '@langchain/core/messages';
     const messages = input.messages.map(({ message }, at) =>
       coerceMessageLikeToMessage({ ...message, content: message.content ?? '', id: String(at) }));
     const tokenCounter = (some) => some.reduce((sum, { id }) => sum + input.messages[id].tokens, 0);
     const options = { maxTokens: ${maxTokens}, strategy: 'last', includeSystem: true, startOn: ['human', 'ai'], tokenCounter };
     const windows = [];
     for (const length of input.lengths)
       windows.push((await trimMessages(messages.slice(0, length), options)).filter(Boolean).map(({ id }) => Number(id)));
     console.log(JSON.stringify(windows));`,
    { messages, lengths },
  );
}

/** Appends a second to one thread of Mastra's memory on libsql, in process, with its defaults. */
export function mastraAppends(texts: string[], writers: number, seconds: number) {
  return run(
    `import { LibSQLStore } from '@mastra/libsql';
     import { Memory } from '@mastra/memory';
     const memory = new Memory({ storage: new LibSQLStore({ id: 'bench', url: 'file:memory.db' }) });
     const thread = { threadId: 'thread', resourceId: 'user' };
     await memory.createThread(thread);
     async function rate(seconds) {
       const start = performance.now();
       let count = 0;
       await Promise.all(Array.from({ length: ${writers} }, async () => {
         while (performance.now() < start + seconds * 1000) {
           const content = { format: 2, parts: [{ type: 'text', text: input[count++ % input.length] }] };
           await memory.saveMessages({ messages: [{ ...thread, id: crypto.randomUUID(), role: 'user', createdAt: new Date(), content }] });
         }
       }));
       return (1000 * count) / (performance.now() - start);
     }
     await rate(1);
     console.log(await rate(${seconds}));`,
    texts,
  );
}
