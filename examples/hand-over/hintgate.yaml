# main.js points both at its mock. A real provider also takes a key, such as key: ${OPENAI_API_KEY}.
providers:
  gpt: { format: openai, url: '${GPT_URL}' }
  claude: { format: anthropic, url: '${CLAUDE_URL}', max_tokens: 150000 }
