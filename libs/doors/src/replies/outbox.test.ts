import { LOCAL_CALLER } from '@hintgate/protocol';
import { Exchange } from '../methods/exchange';
import { jsonParts } from './json-parts';
import { Outbox } from './outbox';

test('a large value is written in parts as JSON.stringify writes it', async () => {
  const text = `a${'😀"\n表'.repeat(200_000)}`;
  const rows = Array.from({ length: 30_000 }, (_, id) =>
    id % 9 ? { id, no: undefined } : undefined,
  );
  const value = { gone: undefined, text, rows, at: new Date(0), [text]: [[text], {}, []] };
  const parts = await jsonParts(value);
  expect(parts.length).toBeGreaterThan(5);
  expect(Buffer.concat(parts).toString() === JSON.stringify(value)).toBe(true);
});

test("one caller's unread replies refuse its large reads, and nothing else", async () => {
  const outbox = new Outbox();
  const exchange = (name: string) => new Exchange('jsonrpc', { ...LOCAL_CALLER, name });
  const write = (to: Exchange, megabytes: number, isRead = true) => {
    const result = { text: 'a'.repeat(megabytes * 2 ** 20) };
    return outbox.write(to, result, result, isRead);
  };
  const unread = exchange('stuck');
  await write(unread, 64);

  await expect(write(exchange('stuck'), 1)).rejects.toMatchObject({ reason: 'unread_replies' });
  await write(exchange('stuck'), 0);
  await write(exchange('stuck'), 1, false);
  await write(exchange('other'), 1);
  outbox.release(unread);
  await write(exchange('stuck'), 1);
});
