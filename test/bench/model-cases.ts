import { ANSWER, PATHS, type Api } from './instant-providers';
import { KEY, prose, type World } from './world';

/** The headers of each way to use the model door. */
export const MODEL_CASES: Record<string, (chain: string) => Record<string, string>> = {
  'a named chain': (chain) => ({ 'x-chain-id': chain }),
  'a recognised chain': () => ({}),
  'cut to a window': (chain) => ({ 'x-chain-id': chain, 'x-max-tokens': '2000' }),
  'with context': (chain) => ({ 'x-chain-id': chain, 'x-context-hint': 'schema' }),
};

/** Gives the way to stream the next turn of a conversation that is already `sizes.conversation` long. */
export function conversation({ product, sizes }: World, api: Api, label: string) {
  const chain = `${api} ${label}`.replaceAll(' ', '-');
  const messages = Array.from({ length: sizes.conversation }, (_, at) => ({
    role: at % 2 ? 'assistant' : 'user',
    content: `${chain} ${prose(at, 30)}`,
  }));
  return async () => {
    messages.push({ role: 'user', content: prose(messages.length, 30) });
    const said = api === 'openai-responses' ? { input: messages } : { messages, max_tokens: 100 };
    const response = await fetch(`${product.url}/llm/${PATHS[api]}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${KEY}`, ...MODEL_CASES[label]!(chain) },
      body: JSON.stringify({ model: 'small', stream: true, ...said }),
    });
    const reply = await response.text();
    if (!response.ok) throw new Error(reply);
    messages.push({ role: 'assistant', content: ANSWER });
  };
}
