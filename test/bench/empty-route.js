// A Fastify route that reads its body and does nothing else: the most that one Node thread can serve.
import Fastify from 'fastify';

await Fastify()
  .post('/mcp', (request) => ({ jsonrpc: '2.0', id: request.body.id, result: { content: [] } }))
  .listen({ host: '127.0.0.1', port: Number(process.argv[2]) });
