const node = (parent: string, role: string, content: object, fields: object = {}) => ({
  parent,
  message: { author: { role }, content, ...fields },
});
const text = (...parts: unknown[]) => ({ content_type: 'text', parts });
const picture = { content_type: 'image_asset_pointer', asset_pointer: 'file-service://map' };

/** An export whose question was edited once, and whose answer was made again and then switched back. */
export const CHATGPT = [
  {
    id: 'maps',
    title: 'Maps',
    current_node: 'answer',
    mapping: {
      root: { parent: null, message: null },
      empty: node('root', 'system', text('')),
      rules: node('empty', 'user', {
        content_type: 'user_editable_context',
        user_instructions: 'Be brief.',
      }),
      edited: node('rules', 'user', text('Were?')),
      question: node('rules', 'user', text(picture, 'Where?')),
      thought: node('question', 'assistant', {
        content_type: 'thoughts',
        thoughts: [{ content: 'Hm' }],
      }),
      recap: node('thought', 'assistant', {
        content_type: 'reasoning_recap',
        content: 'Thought for 2s',
      }),
      call: node(
        'recap',
        'assistant',
        { content_type: 'code', text: 'search()' },
        { recipient: 'web.run' },
      ),
      quote: node('call', 'tool', { content_type: 'tether_quote', title: 'Atlas', text: 'Oslo' }),
      more: node('quote', 'tool', text('Norway')),
      answer: node('more', 'assistant', text('In Oslo.')),
      again: node('more', 'assistant', text('In Rome.')),
    },
  },
];
