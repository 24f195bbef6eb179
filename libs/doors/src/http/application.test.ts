import 'reflect-metadata';
import { once } from 'node:events';
import { request } from 'node:http';
import { LOCAL_CALLER } from '@hintgate/protocol';
import { Controller, Module, Post, UnauthorizedException } from '@nestjs/common';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { closedApplication, listen } from './application';
import { BEARER_KEY, CheckedBy, Public, type KeyCheck } from './key.guard';

const keyIn = (header: string): KeyCheck => ({
  identify({ headers }) {
    if (headers[header] === 'right') return LOCAL_CALLER;
    throw new UnauthorizedException();
  },
});

@Controller()
class NewDoor {
  @Post('unmarked')
  unmarked() {}

  @Public()
  @Post('public')
  open() {}

  @CheckedBy('own check')
  @Post('own')
  own() {}
}

@Module({
  controllers: [NewDoor],
  providers: [
    { provide: BEARER_KEY, useValue: keyIn('authorization') },
    { provide: 'own check', useValue: keyIn('x-api-key') },
  ],
})
class NewModule {}

let url: string;
let close: () => Promise<void>;
beforeAll(async () => {
  const adapter = new FastifyAdapter({ forceCloseConnections: true });
  const app = await closedApplication({ module: NewModule }, adapter);
  url = await listen(app, '127.0.0.1', 0);
  close = () => app.close();
});
afterAll(() => close());

test.each([
  ['unmarked', {}, 401],
  ['unmarked', { authorization: 'right' }, 201],
  ['public', {}, 201],
  ['own', { authorization: 'right' }, 401],
  ['own', { 'x-api-key': 'right' }, 201],
])(
  'the route %s with %j answers %i, before any of the body has arrived',
  async (path, key, status) => {
    const headers = { ...key, 'content-type': 'application/json', 'content-length': 100 };
    const sending = request(`${url}/${path}`, { method: 'POST', headers });
    sending.flushHeaders();
    const [response] = await once(sending, 'response');
    sending.destroy();
    expect(response.statusCode).toBe(status);
  },
);
