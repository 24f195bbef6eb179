import { ModelDoor } from '@hintgate/llm/door';
import type { Gateway } from '@hintgate/runtime/gateway';
import { Module } from '@nestjs/common';
import { GATEWAY } from '../gateway.token';
import { LlmController } from './llm.controller';
import { SdkKeyCheck } from './sdk-key.service';

/** The model door, /llm/NAME. */
@Module({
  controllers: [LlmController],
  providers: [
    SdkKeyCheck,
    {
      provide: ModelDoor,
      useFactory: (gateway: Gateway) => new ModelDoor(gateway),
      inject: [GATEWAY],
    },
  ],
})
export class LlmModule {}
