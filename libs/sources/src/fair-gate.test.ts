import { Deadline } from '@hintgate/protocol';
import { FairGate } from './fair-gate';

const deadline = new Deadline(60_000);
afterAll(() => deadline.release());

test('waiting callers get places in turn, however many calls each has', async () => {
  const gate = new FairGate('test', 1);
  const order: string[] = [];
  await gate.enter('busy', deadline);
  const calls = ['busy', 'busy', 'busy', 'quiet'].map(async (owner) => {
    await gate.enter(owner, deadline);
    order.push(owner);
    gate.leave(owner);
  });
  gate.leave('busy');
  await Promise.all(calls);
  expect(order).toEqual(['busy', 'quiet', 'busy', 'busy']);
});

test('once there are two callers, one cannot take the last place', async () => {
  const gate = new FairGate('test', 2);
  await gate.enter('quiet', deadline);
  gate.leave('quiet');
  await gate.enter('busy', deadline);
  const brief = new Deadline(60_000);
  const waiting = gate.enter('busy', brief);
  await gate.enter('quiet', deadline);
  brief.abort();
  await expect(waiting).rejects.toMatchObject({ reason: 'cancelled' });
});
