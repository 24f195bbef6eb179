import { randomUUID } from 'node:crypto';
import { windowCaches } from '@hintgate/chains/handlers';
import { Conversations } from '@hintgate/chains/sync/conversations';
import { Deadline, LOCAL_CALLER } from '@hintgate/protocol';
import { chainStore } from '@hintgate/store/chains/chain-store';
import { assistant, openChains, user, type Chains } from '../chains/kit';
import { onCleanUp } from '../support/scratch';

let chains: Chains;
let stored: ReturnType<typeof chainStore>;

beforeAll(async () => {
  chains = await openChains();
  stored = chainStore(chains.store);
  onCleanUp(() => stored.close());
});

const realNow = Date.now;
afterEach(() => void (Date.now = realNow));

const messagesOf = (texts: string[]) => texts.map((text, at) => (at % 2 ? assistant : user)(text));

/** Each call has a gateway of its own, whose writes wait until the test lets them through. */
function conversation(chain: string | undefined) {
  const scope = randomUUID();
  let time = realNow();
  let chain_id: string;
  Date.now = () => time;

  async function open(texts: string[], { isHeld = true, later = 5 } = {}) {
    time += later;
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    if (!isHeld) release();
    const writeTogether: any = (...given: [any, any, any]) =>
      released.then(() => stored.writeTogether(...given));
    const services: any = { store: { ...stored, writeTogether } };
    const gateway = new Conversations(services, windowCaches());
    const request: any = { format: 'openai', messages: messagesOf(texts), scope, chain };
    const deadline = new Deadline(120_000);
    const call: any = { caller: LOCAL_CALLER, deadline, facts: {} };
    let hasLeft = false;
    const { place } = await gateway.open(request, call, () => hasLeft);
    deadline.release();
    chain_id = place.name.name;
    const close = (reply: unknown[]) => (release(), gateway.close(place, reply, LOCAL_CALLER));
    return {
      storeRequest: () => close([]),
      storeReply: (text: string) => close([assistant(text)]),
      hangUp: () => void (hasLeft = true),
    };
  }

  const turn = async (texts: string[], later?: number) =>
    (await open(texts.slice(0, -1), { isHeld: false, later })).storeReply(texts.at(-1)!);
  const texts = (params = {}) => chains.handle(chain_id).texts({ scope_id: scope, ...params });
  return { open, turn, texts };
}

const START = ['Hi', 'Hello'];

/** A is the earlier call and B the later. The capital stores its request, and the other its reply. */
const ORDERS = ['AaBb', 'ABab', 'ABba', 'BAab', 'BAba', 'BbAa', 'ABb', 'BAb', 'BbA'];

describe.each(['named', undefined])('in the chain %s', (name) => {
  describe.each(['Second', 'First'])('when "First" is followed by "%s"', (second) => {
    test.each(ORDERS)('the later call keeps the head in the order %s', async (order) => {
      const { open, turn, texts } = conversation(name);
      await turn(START);
      const [a, b] = [await open([...START, 'First']), await open([...START, second])];
      const steps: any = {
        A: a.storeRequest,
        a: () => a.storeReply('Late'),
        B: b.storeRequest,
        b: () => b.storeReply('Received'),
      };
      for (const step of order) await steps[step]();
      expect(await texts()).toEqual([...START, second, 'Received']);
      const next = [...START, second, 'Received', 'More', 'Gladly'];
      await turn(next);
      expect(await texts()).toEqual(next);
    });
  });

  test.each(['Same', 'Other'])('the late reply "%s" does not undo later turns', async (reply) => {
    const { open, turn, texts } = conversation(name);
    await turn(START);
    const late = await open([...START, 'First']);
    const whole = [...START, 'First', 'Same', 'More', 'Gladly'];
    await turn(whole.slice(0, 4));
    await turn(whole);
    await late.storeReply(reply);
    expect(await texts()).toEqual(whole);
  });
});

test('an overtaken call is kept on a side branch', async () => {
  const { open, turn, texts } = conversation('named');
  await turn(START);
  const late = await open([...START, 'First']);
  await turn([...START, 'Second', 'Received']);
  await late.storeReply('Late');
  expect(await texts({ branch: 3 })).toEqual([...START, 'First', 'Late']);
});

test('a call whose client has left gives way, though it arrived last', async () => {
  const { open, turn, texts } = conversation('named');
  await turn(START);
  const [received, left] = [await open([...START, 'Second']), await open([...START, 'First'])];
  await received.storeReply('Received');
  left.hangUp();
  await left.storeReply('Late');
  expect(await texts()).toEqual([...START, 'Second', 'Received']);
});

test('an edit takes the head on a gateway whose clock is behind', async () => {
  const { turn, texts } = conversation('named');
  await turn([...START, 'First', 'Old']);
  await turn([...START, 'Edited', 'New'], -60_000);
  expect(await texts()).toEqual([...START, 'Edited', 'New']);
});
