import { text } from 'node:stream/consumers';
import { EVENT_STREAM, PROVIDER_KEY } from '../llm/mock-provider';
import { eventText, REPLIES } from '../llm/mock-replies';
import { mockHttp } from '../support/mock-http';

export const ANSWER = 'Noted.';
export const PATHS = {
  openai: 'gpt/chat/completions',
  'openai-responses': 'gpt/responses',
  anthropic: 'claude/v1/messages',
};
export type Api = keyof typeof PATHS;
export const APIS = Object.keys(PATHS) as Api[];

/** A config's `providers`, which stream a short answer at once, and look at nothing. */
export async function instantProviders() {
  let turns = 0;
  const { url } = await mockHttp((request, response) => {
    const api = APIS.find((each) => request.url!.endsWith(PATHS[each].replace(/^\w+/, '')))!;
    const { events } = REPLIES[api]({ id: String(++turns), model: 'small', text: ANSWER });
    void text(request).then(() =>
      response.writeHead(200, EVENT_STREAM).end(events.map(eventText).join('')),
    );
  });
  return {
    gpt: { format: 'openai', url: `${url}/v1`, key: PROVIDER_KEY },
    claude: { format: 'anthropic', url, key: PROVIDER_KEY },
  };
}
