import { McpHttpDoor } from '@hintgate/doors/mcp/http-door';
import type { Gateway } from '@hintgate/runtime/gateway';
import { Module, type BeforeApplicationShutdown } from '@nestjs/common';
import { GATEWAY } from '../gateway.token';
import { RpcController } from './rpc.controller';

/** JSON-RPC and MCP, which share /mcp. */
@Module({
  controllers: [RpcController],
  providers: [
    {
      provide: McpHttpDoor,
      useFactory: (gateway: Gateway) => new McpHttpDoor(gateway),
      inject: [GATEWAY],
    },
  ],
})
export class RpcModule implements BeforeApplicationShutdown {
  constructor(private readonly mcp: McpHttpDoor) {}

  /** Nest waits for open responses after this, so the streams that MCP clients hold end here. */
  beforeApplicationShutdown(): Promise<void> {
    return this.mcp.close();
  }
}
