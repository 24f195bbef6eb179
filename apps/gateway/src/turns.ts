import type { FastifyInstance } from 'fastify';

/** Requests started in one turn of the event loop: usually, and while connections are arriving. */
const USUAL = 64;
const WHILE_ACCEPTING = 2;

/**
 * Node accepts one connection in each turn of its event loop. If a turn served every request that
 * is waiting, the last of a thousand new connections would wait a thousand long turns.
 */
export function keepTurnsShort(fastify: FastifyInstance): void {
  const waiting: (() => void)[] = [];
  let left = USUAL;
  let accepted = false;
  let turnEnds = false;

  function nextTurn(): void {
    turnEnds = false;
    left = accepted ? WHILE_ACCEPTING : USUAL;
    accepted = false;
    const starting = waiting.splice(0, left);
    left -= starting.length;
    if (left < USUAL) watchTurn();
    for (const start of starting) start();
  }

  function watchTurn(): void {
    if (!turnEnds) setImmediate(nextTurn);
    turnEnds = true;
  }

  fastify.server.on('connection', () => {
    accepted = true;
    watchTurn();
  });
  fastify.addHook('onRequest', (_request, _reply, done) => {
    watchTurn();
    if (left === 0) return void waiting.push(done);
    left--;
    done();
  });
}
