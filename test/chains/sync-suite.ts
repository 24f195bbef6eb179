import { randomUUID } from 'node:crypto';
import { chainStore } from '@hintgate/store/chains/chain-store';
import { onCleanUp } from '../support/scratch';
import fc from 'fast-check';
import { assistant, MEMBER, user, type Chains } from './kit';
import { SAMPLES } from './samples';

const cached = { cache_control: { type: 'ephemeral' } };
const call = { name: 'look_up', arguments: '{"b": 1, "a": 2}' };
const respaced = { name: 'look_up', arguments: '{"a":2,"b":1}' };
const reply = [
  { type: 'reasoning', id: 'rs_1', summary: [] },
  {
    type: 'message',
    id: 'msg_1',
    role: 'assistant',
    status: 'completed',
    content: [{ type: 'output_text', text: 'Hm', annotations: [] }],
  },
  { type: 'function_call', id: 'fc_1', call_id: 'c', status: 'completed', ...call },
];

/** A conversation as it was first sent, and as an SDK sends it again. */
const ECHOES: [string, unknown[], unknown[]][] = [
  [
    'openai',
    [
      assistant(null, {
        refusal: null,
        annotations: [],
        reasoning_content: 'So',
        tool_calls: [{ id: 'c', type: 'function', function: call }],
      }),
    ],
    [assistant('', { name: 'agent', tool_calls: [{ id: 'c', index: 0, function: respaced }] })],
  ],
  [
    'openai-responses',
    reply,
    [assistant('Hm'), { type: 'function_call', call_id: 'c', ...respaced }],
  ],
  ['openai-responses', reply, reply.map(({ id }) => ({ type: 'item_reference', id }))],
  [
    'anthropic',
    [
      user([{ type: 'text', text: 'Hi', ...cached }]),
      assistant([
        { type: 'thinking', thinking: 'So', signature: 's' },
        { type: 'text', text: 'Hm', citations: null },
      ]),
    ],
    [user('Hi'), assistant([{ type: 'text', text: 'Hm', ...cached }])],
  ],
  [
    'gemini',
    [{ role: 'model', parts: [{ functionCall: { name: 'f', args: {} }, thoughtSignature: 's' }] }],
    [{ role: 'model', parts: [{ text: null, function_call: { name: 'f', args: {} } }] }],
  ],
  [
    'ai-sdk',
    [assistant([{ type: 'text', text: 'Hm', providerOptions: { openai: { itemId: 'm' } } }])],
    [assistant('Hm')],
  ],
];

/** `connections` gives two connections to one store. */
export function syncSuite(connections: () => [Chains, Chains]) {
  function fresh() {
    const chain = connections()[0].handle(randomUUID());
    const say = async (texts: string[]): Promise<string[]> =>
      (await chain.on('sync', { messages: texts.map((text) => user(text)) })).ids;
    return { ...chain, say };
  }

  describe('chain.sync', () => {
    test.each(Object.entries(SAMPLES))(
      'stores a conversation once in %s',
      async (format, messages) => {
        const appended = await connections()[0].chain(messages, { format });
        expect((await appended.on('sync', { format, messages })).ids).toEqual([]);
        const chain = fresh();
        const { ids, head } = await chain.on('sync', { format, messages });
        expect(ids).toHaveLength((await appended.objects()).length);
        expect(await chain.on('sync', { format, messages })).toEqual({ ids: [], head });
        expect((await chain.render({ format })).request).toEqual(
          (await appended.render({ format })).request,
        );
      },
    );

    test.each(ECHOES)('an echo in %s is no difference', async (format, first, echo) => {
      const chain = fresh();
      const { head } = await chain.on('sync', { format, messages: first });
      expect(await chain.on('sync', { format, messages: echo })).toEqual({ ids: [], head });
    });

    test('the chain is what was sent last, and holds each beginning once', async () => {
      const conversation = fc.array(fc.constantFrom('a', 'b'), { minLength: 1, maxLength: 4 });
      const property = fc.asyncProperty(fc.array(conversation, { minLength: 8 }), async (all) => {
        const chain = fresh();
        const beginnings = new Set<string>();
        for (const texts of all) {
          const before = beginnings.size;
          for (const at of texts.keys()) beginnings.add(texts.slice(0, at + 1).join());
          expect(await chain.say(texts)).toHaveLength(beginnings.size - before);
          expect(await chain.texts()).toEqual(texts);
        }
      });
      await fc.assert(property, { seed: 1, numRuns: 5 });
    });

    test('a prefix leads to its latest chain, in its own scope, until that is deleted', async () => {
      const store = chainStore(connections()[0].store);
      onCleanUp(() => store.close());
      const [scope, digest] = [{ tenant: 'default', scope: 'default' }, randomUUID()];
      const [first, second] = [fresh(), fresh()];
      for (const chain of [first, second]) {
        await chain.say(['a']);
        await store.write({ ...scope, name: chain.id }, {}, (writer) =>
          writer.keepPrefixes([digest]),
        );
      }
      expect(await store.findPrefixes(scope, [digest])).toEqual([
        { digest, name: second.id, hasMovedOn: false },
      ]);
      expect(await store.findPrefixes({ ...scope, tenant: 'other' }, [digest])).toEqual([]);
      await second.say(['a', 'b']);
      expect(await store.findPrefixes(scope, [digest])).toMatchObject([{ hasMovedOn: true }]);
      await second.on('delete');
      const left = (db: any) =>
        db.selectFrom('chain_prefixes').selectAll().where('digest', '=', digest).execute();
      expect(await connections()[0].store.read(left)).toEqual([]);
    });

    test("a turn that is only an agent's notice is marked as one", async () => {
      const chain = fresh();
      const notice = '<environment_context>Linux</environment_context>';
      await chain.say([notice, `${notice} Fix it`]);
      expect((await chain.objects()).map(({ metadata }) => metadata)).toEqual([
        { notice: 'environment' },
        {},
      ]);
    });

    test('a fork returns to what it inherited', async () => {
      const chain = fresh();
      await chain.say(['a', 'b', 'c']);
      const fork = await chain.fork();
      const sync = (...texts: string[]) =>
        fork.on('sync', { messages: texts.map((text) => user(text)) });
      expect((await sync('a', 'x')).ids).toHaveLength(1);
      expect((await sync('a', 'b', 'c', 'd')).ids).toHaveLength(1);
      expect(await fork.texts()).toEqual(['a', 'b', 'c', 'd']);
    });

    test('syncs that race from two gateways add nothing twice', async () => {
      const chain_id = randomUUID();
      const messages = ['a', 'b', 'c', 'd'].map((text) => user(text));
      const results = await Promise.all(
        [4, 2, 4, 3, 1, 4].map((length, at) =>
          connections()[at % 2]!.call('sync', { chain_id, messages: messages.slice(0, length) }),
        ),
      );
      expect(results.flatMap(({ ids }) => ids)).toHaveLength(4);
    });

    test('what was edited, hidden or erased here does not come back', async () => {
      const chain = fresh();
      const [a, b, c] = await chain.say(['a', 'b', 'c']);
      await chain.on('update', { id: a, content: 'edited' });
      await chain.on('update', { id: b, status: 'hidden' });
      await chain.on('erase', { id: c });
      expect(await chain.say(['a', 'b', 'c', 'd'])).toHaveLength(1);
      expect(await chain.texts()).toEqual(['edited', 'b', '', 'd']);
      expect(await chain.say(['edited', 'b', 'reworded'])).toHaveLength(1);
    });

    test('nor does it come back when an earlier message changes or is left out', async () => {
      const chain = fresh();
      const [, a, b, c] = await chain.say(['rules', 'a', 'b', 'c', 'd']);
      await chain.on('update', { id: a, content: 'edited' });
      await chain.on('update', { id: b, status: 'hidden' });
      await chain.on('erase', { id: c });
      const shown = async () =>
        (await chain.render()).request.messages.map(({ content }: any) => content);
      for (const start of [['new rules'], ['two', 'rules'], []]) {
        await chain.say([...start, 'a', 'b', 'c', 'd', 'e', 'c']);
        expect(await chain.texts()).toEqual([...start, 'edited', 'b', '', 'd', 'e', 'c']);
        expect(await shown()).toEqual([...start, 'edited', 'd', 'e', 'c']);
      }
    });

    test('an erase reaches the copies on earlier branches', async () => {
      const chain = fresh();
      await chain.say(['first', 'secret']);
      await chain.say(['second', 'other']);
      const [, id] = await chain.say(['third', 'secret']);
      expect(await chain.on('erase', { id })).toEqual({ id, copies: 1 });
      expect(await chain.texts({ branch: 0 })).toEqual(['first', '']);
      expect(await chain.texts({ branch: 1 })).toEqual(['second', 'other']);
    });

    test('an edit may repeat ids, but may not leave a lock behind', async () => {
      const chain = fresh();
      const messages = (text: string) => [user(text), user('b', { id: 'b', status: 'locked' })];
      await chain.on('sync', { messages: messages('a') });
      await expect(chain.on('sync', { messages: messages('x') }, MEMBER)).rejects.toMatchObject({
        reason: 'object_locked',
      });
      expect((await chain.on('sync', { messages: messages('x') })).ids).toHaveLength(2);
    });
  });
}
