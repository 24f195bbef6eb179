import { countTokensCached } from '@hintgate/text/tokens';
import type { Chains } from '../chains/kit';
import { problemsIn, proseIn, PROVIDERS } from '../chains/validate';

const tokensIn = (value: unknown) =>
  proseIn(value).reduce((sum, text) => sum + countTokensCached(text), 0);
const holds = (request: unknown, text: string) =>
  proseIn(request).some((each) => each.includes(text));

/** Renders after every message of every transcript, in every format. */
export async function checkTranscripts(chains: Chains, transcripts: any[][]) {
  let [windows, invalid] = [0, 0];
  for (const [number, messages] of transcripts.entries()) {
    const chain = await chains.chain();
    for (const [turn, message] of messages.entries()) {
      await chain.append([message], { format: 'openai' });
      const asked = messages.slice(0, turn + 1).findLast(({ role }) => role === 'user');
      for (const format of PROVIDERS) {
        for (const max_tokens of [2000, 4000]) {
          const { request, tokens } = await chain.render({ format, max_tokens });
          const problems = problemsIn(format, request);
          if (Math.max(tokens, tokensIn(request)) > max_tokens) problems.push('over the budget');
          if (!holds(request, messages[0].content)) problems.push('no system prompt');
          if (asked && !holds(request, asked.content)) problems.push('no latest user message');
          windows += 1;
          if (problems.length > 0 && (invalid += 1) <= 5)
            console.log(
              `transcript ${number}, turn ${turn}, ${format}, ${max_tokens}: ${problems.join('; ')}`,
            );
        }
      }
    }
  }
  console.log(`Invalid windows: ${invalid} of ${windows}`);
}

/** Plays the transcripts as one long one, and renders whenever the model would be asked. */
export async function cacheReuse(chains: Chains, transcripts: any[][]) {
  const long = [transcripts[0]![0], ...transcripts.flatMap((messages) => messages.slice(1))];
  const chain = await chains.chain();
  const runs = [8000, 16_000, 32_000].flatMap((max_tokens) =>
    [undefined, 0].map((headroom) => ({
      max_tokens,
      headroom,
      before: [] as string[],
      reused: 0,
      sent: 0,
      calls: 0,
    })),
  );
  for (const message of long) {
    for (const run of message.role === 'assistant' ? runs : []) {
      const { messages } = (
        await chain.render({
          format: 'openai',
          max_tokens: run.max_tokens,
          headroom: run.headroom,
          report_limit: 0,
        })
      ).request;
      const now: string[] = messages.map((each: unknown) => JSON.stringify(each));
      const shared = now.findIndex((each, at) => each !== run.before[at]);
      run.reused += tokensIn(messages.slice(0, shared));
      run.sent += tokensIn(messages);
      run.calls += 1;
      run.before = now;
    }
    await chain.append([message], { format: 'openai' });
  }
  const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
  for (const { max_tokens, headroom, reused, sent, calls } of runs) {
    const cuts = headroom === 0 ? 'cutting just enough' : 'by default';
    console.log(
      `Reusable input over ${long.length} messages at ${max_tokens} tokens, ${cuts}: ${percent(reused / sent)} (text fills ${percent(sent / calls / max_tokens)} of the budget)`,
    );
  }
}
