import { anyGateway, caller, noteFailure, type Agent, type Run } from './agents';
import { DEADLINE_MS, GRACE_MS } from './checks';
import { echoOf } from './echo-provider';

const TURNS_IN_A_CONVERSATION = 25;

const APIS = {
  openai: {
    path: 'openai/chat/completions',
    lastEvent: 'data: [DONE]',
    textOf: (event: any) => event.choices[0]?.delta.content,
  },
  anthropic: {
    path: 'anthropic/v1/messages',
    lastEvent: 'event: message_stop',
    textOf: (event: any) => event.delta?.text,
  },
};

/**
 * Holds streamed conversations through the model door, each turn on any gateway. With OpenAI's API
 * it names its chain, as the other tenant does. With Anthropic's, the door must recognise it.
 */
export function modelAgent(run: Run, tenant: string, api: keyof typeof APIS): Agent {
  const { findings } = run;
  const { path, lastEvent, textOf } = APIS[api];
  const call = caller(run, tenant, api);
  /** The replies that arrived whole, by the chain that their response named. */
  const chains = new Map<string, string[]>();
  let messages: object[] = [];
  let sent = 0;

  async function stream(body: object, headers: object) {
    const gateway = anyGateway(run);
    const signal = AbortSignal.timeout(DEADLINE_MS + GRACE_MS);
    try {
      const response = await fetch(`${gateway.url}/llm/${path}`, {
        method: 'POST',
        headers: { authorization: `Bearer key-${tenant}`, 'x-scope-id': api, ...headers },
        body: JSON.stringify({ model: 'small', max_tokens: 100, stream: true, ...body }),
        signal,
      });
      const text = await response.text();
      if (!text.includes(lastEvent)) throw new Error(`${response.status} ${text}`);
      findings.count('model stream ok');
      const events = text.match(/(?<=^data: )\{.*/gm)!.map((json) => JSON.parse(json));
      return { reply: events.map(textOf).join(''), chain_id: response.headers.get('x-chain-id')! };
    } catch (error) {
      return noteFailure(run, 'model stream', { error, gateway, signal });
    }
  }

  async function check(chain_id: string) {
    const result = await call('chain.get', { chain_id });
    const held = JSON.stringify(result?.objects ?? []);
    return { result, missing: chains.get(chain_id)!.filter((reply) => !held.includes(reply)) };
  }

  return {
    async step() {
      if (sent % TURNS_IN_A_CONVERSATION === 0) messages = [];
      const named = { 'x-chain-id': `talk-${Math.floor(sent / TURNS_IN_A_CONVERSATION)}` };
      const said = { role: 'user', content: `${tenant} turn ${sent++}.` };
      const answer = await stream({ messages: [...messages, said] }, api === 'openai' ? named : {});
      if (!answer) return;
      const { reply, chain_id } = answer;
      if (reply !== echoOf(said.content))
        findings.fault("another call's reply", `"${reply}" to "${said.content}"`);
      messages.push(said, { role: 'assistant', content: reply });
      chains.set(chain_id, [...(chains.get(chain_id) ?? []), reply]);
      // Checked now, since the next turn would store it in any case.
      const { result, missing } = await check(chain_id);
      if (result && missing.length > 0) findings.fault('acknowledged write lost', missing.join());
    },
    async finish() {
      for (const chain_id of chains.keys()) {
        const { missing } = await check(chain_id);
        if (missing.length > 0) findings.fault('acknowledged write lost', missing.join());
      }
    },
  };
}
