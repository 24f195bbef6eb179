/** One word for this system's shell. */
function quoted(word: string): string {
  if (/^[\w@+=:,./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", `'\\''`)}'`;
}

export const commandLine = (words: string[]): string => words.map(quoted).join(' ');

/** What each MCP client needs to start `program` with `options`, passing on `variables` by name. */
export function snippets(program: string[], options: string[], variables: string[]): string {
  const words = [...program, 'stdio', ...options];
  const [command, ...args] = words;
  const env =
    variables.length > 0
      ? Object.fromEntries(variables.map((name) => [name, `\${env:${name}}`]))
      : undefined;
  const server = { command, args, env };
  const codex = env
    ? [
        'Codex, in ~/.codex/config.toml:',
        '[mcp_servers.hintgate]',
        ...Object.entries({ command, args, env_vars: variables }).map(
          ([key, value]) => `${key} = ${JSON.stringify(value)}`,
        ),
      ]
    : ['Codex:', `codex mcp add hintgate -- ${commandLine(words)}`];
  return [
    ['Claude Code:', `claude mcp add hintgate -- ${commandLine(words)}`],
    codex,
    ['Cursor, in .cursor/mcp.json:', JSON.stringify({ mcpServers: { hintgate: server } })],
    [
      'VS Code, in .vscode/mcp.json:',
      JSON.stringify({ servers: { hintgate: { type: 'stdio', ...server } } }),
    ],
    [
      'Spring AI, in application.properties:',
      'spring.ai.mcp.client.streamable-http.connections.hintgate.url=http://127.0.0.1:8000',
    ],
    [
      'The server, for Spring AI and other clients over HTTP:',
      commandLine([...program, 'serve', ...options]),
    ],
  ]
    .map((lines) => lines.join('\n  '))
    .join('\n\n');
}
