import * as z from 'zod';
import { declaredParams, paramsSetting, placeholdersIn } from '../hint/params';
import { selectSetting } from '../hint/select';
import { headersSetting, urlSetting } from '../hint/upstream';
import { commonSettings, type SourceKind } from '../kind';

const settings = z.strictObject({
  type: z.literal('mcp'),
  url: urlSetting.optional().describe('A server over HTTP. Give this or command.'),
  headers: headersSetting,
  command: z
    .string()
    .min(1)
    .optional()
    .describe("A server over stdio, started in the config file's folder."),
  args: z.array(z.coerce.string()).default([]).describe("The command's arguments."),
  env: z
    .record(z.string(), z.coerce.string())
    .default({})
    .describe("The command's environment variables."),
  tool: z
    .string()
    .min(1)
    .optional()
    .describe(
      'The tool to call. It must only read, since a call may be repeated. Give this or resource.',
    ),
  arguments: z
    .record(z.string(), z.json())
    .default({})
    .describe(
      "The tool's arguments. Each {name} is a request param, and one that stands alone keeps its type.",
    ),
  resource: z
    .string()
    .min(1)
    .optional()
    .describe('The URI to read. Each {name} is a request param.'),
  protocol: z
    .enum(['auto', 'legacy', '2026-07-28'])
    .default('auto')
    .describe('"legacy" suits a server that fails on the probe for its revision.'),
  select: selectSetting,
  params: paramsSetting,
  ...commonSettings,
});

export type McpSettings = z.output<typeof settings>;

export const mcpKind: SourceKind<McpSettings> = {
  settings,
  describe({ url, command, tool, resource, arguments: args, params }) {
    if (!url === !command) throw new Error('give either "url" or "command".');
    if (!tool === !resource) throw new Error('give either "tool" or "resource".');
    return {
      role: 'hint',
      description: tool ? `The ${tool} tool of an MCP server` : 'A resource of an MCP server',
      concurrency: 32,
      location: url ? new URL(url).origin : command,
      params: declaredParams(placeholdersIn(resource ?? JSON.stringify(args)), params),
    };
  },
  open: async (given, context) => (await import('./mcp-source')).mcpSource(given, context),
};
