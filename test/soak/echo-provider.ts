import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { EVENT_STREAM, PROVIDER_KEY } from '../llm/mock-provider';
import { eventText, REPLIES } from '../llm/mock-replies';
import { mockHttp } from '../support/mock-http';
import { TENANTS } from './agents';
import type { Findings } from './checks';

/** Between events, so that many streams are open whenever a gateway is killed. */
const PAUSE_MS = 15;

export const echoOf = (said: string) => `You said: ${said}`;

/** A provider that streams back the last message that it got. Gives a config's `providers`. */
export async function echoProviders(findings: Findings) {
  let turns = 0;
  async function answer(request: IncomingMessage, response: ServerResponse) {
    const json = await text(request);
    if (TENANTS.every((tenant) => json.includes(tenant)))
      findings.fault('cross-tenant read', `the provider got ${json}`);
    const { model, messages } = JSON.parse(json);
    const { content } = messages.at(-1);
    const said = typeof content === 'string' ? content : content.at(-1).text;
    const api = request.url!.endsWith('/messages') ? 'anthropic' : 'openai';
    response.writeHead(200, EVENT_STREAM);
    for (const event of REPLIES[api]({ id: String(++turns), model, text: echoOf(said) }).events) {
      response.write(eventText(event));
      await sleep(PAUSE_MS);
    }
    response.end();
  }
  const { url, requests } = await mockHttp((request, response) => {
    requests.length = 0;
    answer(request, response).catch(() => response.destroy());
  });
  return {
    openai: { format: 'openai', url: `${url}/v1`, key: PROVIDER_KEY },
    anthropic: { format: 'anthropic', url, key: PROVIDER_KEY },
  };
}
