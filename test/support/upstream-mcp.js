// An MCP server to use as a source. Run as a program, it serves stdio.
import { fileURLToPath } from 'node:url';
import { McpServer, ResourceTemplate } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

/** Calls that ask to `wait` are answered once another asks to `release` them. */
const waiting = [];

export function ticketServer() {
  const server = new McpServer({ name: 'tickets', version: '1' });
  const inputSchema = z.object({ q: z.string(), top: z.number().optional() });
  server.registerTool('search', { inputSchema }, ({ q, top }) => {
    const reply = (text) => ({ content: [{ type: 'text', text }] });
    if (q === 'refuse') return { ...reply('No such project.'), isError: true };
    if (q === 'huge') return reply('x'.repeat(9 * 2 ** 20));
    if (q === 'wait') return new Promise((resolve) => waiting.push(() => resolve(reply('done'))));
    if (q === 'count') return reply(`${waiting.length} waiting`);
    if (q === 'release') waiting.splice(0).forEach((release) => release());
    if (q === 'hang') return new Promise(() => {});
    return reply(
      `[{"id":9007199254740993,"about":${JSON.stringify(q)},"top":${top ?? null},"pid":${process.pid}}]`,
    );
  });
  const pages = new ResourceTemplate('wiki://pages/{page}', { list: undefined });
  server.registerResource('page', pages, {}, (uri, { page }) => ({
    contents: [{ uri: uri.href, text: `All about ${String(page)}` }],
  }));
  return server;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) serveStdio(ticketServer);
