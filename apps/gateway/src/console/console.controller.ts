import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { Public } from '@hintgate/doors/http/key.guard';
import { Controller, Get, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';

/** The page may load and call nothing but this gateway, and no other page may frame it. */
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

async function send(reply: FastifyReply, name: string, type: string): Promise<void> {
  const content = await readFile(createRequire(import.meta.url).resolve(`#dist/console/${name}`));
  reply
    .header('content-type', `${type}; charset=utf-8`)
    .header('content-security-policy', POLICY)
    .header('x-content-type-options', 'nosniff')
    .header('cache-control', 'no-cache')
    .send(content);
}

/** The console's three files. They hold no data: the page asks for that with the caller's key. */
@Public()
@Controller()
export class ConsoleController {
  @Get()
  page(@Res() reply: FastifyReply): Promise<void> {
    return send(reply, 'index.html', 'text/html');
  }

  @Get('console.js')
  script(@Res() reply: FastifyReply): Promise<void> {
    return send(reply, 'console.js', 'text/javascript');
  }

  @Get('console.css')
  styles(@Res() reply: FastifyReply): Promise<void> {
    return send(reply, 'console.css', 'text/css');
  }
}
