import { ENVELOPE, MODERN } from '../mcp/kit';
import { startProduct } from '../support/product';
import { copyOfChinook, POINT_QUERIES, TASK } from './chinook';
import { figures, interleaved, MCP_HEADERS, rpcBody, toolBody } from './load';

const _meta = {
  ...ENVELOPE,
  'io.modelcontextprotocol/clientInfo': { name: 'bench', version: '1.0.0' },
};

const WORK = [
  ['a point query', 'sql.query', 'sql_query', POINT_QUERIES.map((query) => ({ query }))],
  ['a cached context', 'mcp.context', 'get_context', [{ question: TASK.question }]],
] as const;

/** What a `tools/call` costs, in each era, against the same work through our own JSON-RPC. */
export default async function (dataFolder: string) {
  const chinook = { type: 'sqlite', path: copyOfChinook(dataFolder) };
  const product = await startProduct({ config: { sources: { chinook } } });
  const common = { url: `${product.url}/mcp`, expected: 'Milliseconds' };
  for (const [title, method, name, calls] of WORK) {
    const measured = await interleaved({
      'JSON-RPC': {
        ...common,
        bodies: calls.map((params) => rpcBody(method, { ...params, format: 'text' })),
      },
      'MCP 2025': {
        ...common,
        bodies: calls.map((args) => toolBody(name, args)),
        headers: MCP_HEADERS,
      },
      'MCP 2026': {
        ...common,
        bodies: calls.map((args) => rpcBody('tools/call', { name, arguments: args, _meta })),
        headers: {
          ...MCP_HEADERS,
          'mcp-protocol-version': MODERN,
          'mcp-method': 'tools/call',
          'mcp-name': name,
        },
      },
    });
    console.log(title);
    for (const [door, result] of Object.entries(measured)) {
      const cost = measured['JSON-RPC'].rate / result.rate;
      console.log(`  ${door}: ${figures(result)}; costs ${cost.toFixed(2)} times JSON-RPC`);
    }
  }
}
